// The steps of mesh preparation in order, and the packing of their results.
#include "assets/mesh/prepare.h"

#include "assets/mesh/chunks.h"
#include "assets/mesh/levels.h"
#include "assets/mesh/tangents.h"

#include <tbb/parallel_for.h>

namespace highvane::assets {
namespace {

using namespace preparation;

Geometry gather(const Source& source, std::span<const std::uint32_t> primitives) {
    const std::size_t stride = source.corners_per_primitive();
    std::vector<Vertex> corners;
    corners.reserve(primitives.size() * stride);
    for (const std::uint32_t primitive : primitives) {
        for (std::size_t place = 0; place < stride; ++place) {
            corners.push_back(source.vertex((primitive * stride) + place));
        }
    }
    return weld(corners);
}

std::vector<Level> prepare_chunk(const Source& source, std::span<const std::uint32_t> primitives,
                                 const std::vector<bool>& on_border) {
    Geometry full = gather(source, primitives);
    if (source.mesh().topology != Topology::triangles) return {{.geometry = std::move(full)}};

    std::vector<bool> locked(full.vertices.size());
    for (std::size_t corner = 0; corner < full.indices.size(); ++corner) {
        locked[full.indices[corner]] =
            on_border[source.indices()[(3 * std::size_t{primitives[corner / 3]}) + (corner % 3)]];
    }
    std::vector<Level> levels = build_levels(full, locked, source.motions());
    levels.insert(levels.begin(), {.geometry = std::move(full)});
    for (Level& level : levels) order_for_drawing(level.geometry);
    return levels;
}

void append(Mesh& mesh, const Geometry& geometry, const Source& primitives) {
    const Mesh& source = primitives.mesh();
    const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : geometry.indices) mesh.indices.push_back(first_vertex + index);
    for (const Vertex& vertex : geometry.vertices) {
        mesh.positions.push_back(from_glm(vertex.position));
        if (source.topology == Topology::triangles || !source.normals.empty()) {
            mesh.normals.push_back(from_glm(vertex.normal));
        }
        if (primitives.has_tangents()) mesh.tangents.push_back(from_glm(vertex.tangent));
        if (!source.uvs[0].empty()) mesh.uvs[0].push_back({vertex.uvs.x, vertex.uvs.y});
        if (!source.uvs[1].empty()) mesh.uvs[1].push_back({vertex.uvs.z, vertex.uvs.w});
        if (!source.colors.empty()) mesh.colors.push_back(from_glm(vertex.color));
        primitives.motions().append(mesh, vertex.motion, vertex.turn);
    }
}

PreparedMesh keep_as_it_is(const Mesh& source) {
    PreparedMesh prepared{.mesh = source};
    prepared.mesh.indices = whole_indices(source);
    if (prepared.mesh.indices.empty()) return prepared;
    for (const Vec3& position : source.positions) prepared.box.add(to_glm(position));
    const Lod full{.index_count = static_cast<std::uint32_t>(prepared.mesh.indices.size())};
    prepared.chunks.push_back({.box = prepared.box, .lods = {full}});
    return prepared;
}

}  // namespace

PreparedMesh prepare_mesh(const Mesh& source, std::optional<std::uint8_t> tangent_uv_set) {
    if (source.dynamic) return keep_as_it_is(source);
    Source primitives(source);
    if (primitives.primitive_count() == 0) return {.mesh = {.topology = source.topology}};
    if (tangent_uv_set && source.topology == Topology::triangles && source.tangents.empty()) {
        primitives.set_tangents(make_tangents(primitives, *tangent_uv_set));
    }
    const Partition partition = split_into_chunks(primitives);
    std::vector<std::vector<Level>> chunks(partition.chunks.size());
    tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t chunk) {
        chunks[chunk] = prepare_chunk(primitives, partition.chunks[chunk], partition.on_border);
    });

    PreparedMesh prepared{.mesh = {.topology = source.topology}};
    for (const std::vector<Level>& levels : chunks) {
        Chunk& chunk = prepared.chunks.emplace_back();
        for (const auto& [geometry, error] : levels) {
            chunk.lods.push_back({.first_index = static_cast<std::uint32_t>(prepared.mesh.indices.size()),
                                  .index_count = static_cast<std::uint32_t>(geometry.indices.size()),
                                  .error = error});
            chunk.box.add(bounds_of(geometry));
            append(prepared.mesh, geometry, primitives);
        }
        prepared.box.add(chunk.box);
    }
    return prepared;
}

}  // namespace highvane::assets
