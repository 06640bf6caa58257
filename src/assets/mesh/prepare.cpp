// The steps of mesh preparation in order, and the packing of their results.
#include "assets/mesh/prepare.h"

#include "assets/mesh/chunks.h"

#include <tbb/parallel_for.h>

namespace highvane::assets {
namespace {

Geometry gather(const Source& source, std::span<const std::uint32_t> primitives) {
    const std::size_t stride = source.corners_per_primitive();
    Geometry geometry;
    geometry.vertices.reserve(primitives.size() * stride);
    for (const std::uint32_t primitive : primitives) {
        for (std::size_t place = 0; place < stride; ++place) {
            geometry.indices.push_back(static_cast<std::uint32_t>(geometry.vertices.size()));
            geometry.vertices.push_back(source.vertex((primitive * stride) + place));
        }
    }
    weld(geometry);
    return geometry;
}

void append(Mesh& mesh, const Geometry& geometry, const Mesh& source) {
    const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : geometry.indices) mesh.indices.push_back(first_vertex + index);
    for (const Vertex& vertex : geometry.vertices) {
        mesh.positions.push_back(from_glm(vertex.position));
        if (source.topology == Topology::triangles || !source.normals.empty()) {
            mesh.normals.push_back(from_glm(vertex.normal));
        }
        if (!source.tangents.empty()) mesh.tangents.push_back(from_glm(vertex.tangent));
        if (!source.uvs[0].empty()) mesh.uvs[0].push_back({vertex.uvs.x, vertex.uvs.y});
        if (!source.uvs[1].empty()) mesh.uvs[1].push_back({vertex.uvs.z, vertex.uvs.w});
        if (!source.colors.empty()) mesh.colors.push_back(from_glm(vertex.color));
    }
}

}  // namespace

PreparedMesh prepare_mesh(const Mesh& source, std::optional<std::uint8_t> /*tangent_uv_set*/) {
    const Source primitives(source);
    const Partition partition = split_into_chunks(primitives);
    std::vector<Geometry> chunks(partition.chunks.size());
    tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t chunk) {
        chunks[chunk] = gather(primitives, partition.chunks[chunk]);
        if (source.topology == Topology::triangles) order_for_drawing(chunks[chunk]);
    });

    PreparedMesh prepared{.mesh = {.topology = source.topology}};
    for (const Geometry& geometry : chunks) {
        const Lod full{.first_index = static_cast<std::uint32_t>(prepared.mesh.indices.size()),
                       .index_count = static_cast<std::uint32_t>(geometry.indices.size())};
        prepared.chunks.push_back({.box = bounds_of(geometry), .lods = {full}});
        prepared.box.add(prepared.chunks.back().box);
        append(prepared.mesh, geometry, source);
    }
    return prepared;
}

}  // namespace highvane::assets
