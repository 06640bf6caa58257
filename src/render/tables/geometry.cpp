#include "render/tables/geometry.h"

#include "assets/mesh/prepare.h"
#include "assets/packing/vertices.h"

#include <tbb/parallel_for.h>

#include <limits>

namespace highvane::render {
namespace {

static_assert(assets::max_lods == chunk_levels);

/// No buffer of a page is then larger than 192 MiB, so growing one is cheap. A larger mesh gets a page to itself.
constexpr std::uint64_t vertices_a_page = 8U << 20U;
constexpr std::uint64_t indices_a_page = 48U << 20U;

template <class T>
void make_room(gpu::Frame& frame, gpu::Buffer& buffer, Range range) {
    frame.grow(buffer, (range.offset + range.size) * sizeof(T));
}

template <class T>
std::span<T> stage_range(gpu::Frame& frame, const gpu::Buffer& buffer, Range range) {
    return frame.stage<T>(buffer, range.offset * sizeof(T), range.size);
}

}  // namespace

std::vector<std::uint32_t> Geometry::forget_changed(const scene::State& scene) {
    std::vector<std::uint32_t> slots = scene.meshes.changes().read(cursor_);
    std::erase_if(slots, [&](std::uint32_t slot) {
        return std::exchange(grown_to(held_, slot), {}) == std::array<Store::Hold, 3>{};
    });
    return slots;
}

const StoredMesh& Geometry::request(const scene::State& scene, MeshId id, std::optional<std::uint8_t> tangent_uv_set) {
    const scene::SharedMesh& mesh = scene.meshes[id];
    if (!mesh->tangents.empty()) tangent_uv_set.reset();
    Store::Hold& held = held_[id.index].at(tangent_uv_set ? *tangent_uv_set + 1 : 0);
    if (!held) held = store_.hold({mesh, tangent_uv_set});
    return *held;
}

void Geometry::upload(gpu::Frame& frame) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](const StoredMesh& stored) {
        if (stored.chunks.empty()) return;
        pages_[stored.page].vertex_ranges.free(stored.vertices);
        pages_[stored.page].index_ranges.free(stored.indices);
        for (const std::uint32_t chunk : stored.chunks) chunk_slots_.give_back(chunk);
    });
    if (fresh.empty()) return;

    std::vector<assets::PreparedMesh> prepared(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        prepared[i] = assets::prepare_mesh(*fresh[i].key->first, fresh[i].key->second);
    });

    // Buffers grow before anything is staged, the furthest range first, so that little is copied twice.
    std::vector<std::pair<const Mesh*, const StoredMesh*>> placed;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        if (prepared[i].chunks.empty()) continue;
        allocate(prepared[i].mesh, *fresh[i].value);
        add_chunks(prepared[i], *fresh[i].value);
        placed.emplace_back(&prepared[i].mesh, fresh[i].value);
    }
    for (auto entry = placed.rbegin(); entry != placed.rend(); ++entry) {
        const StoredMesh& stored = *entry->second;
        GeometryPage& page = pages_[stored.page];
        make_room<Vec3>(frame, page.positions, stored.vertices);
        make_room<assets::SurfaceVertex>(frame, page.surfaces, stored.vertices);
        make_room<assets::DetailVertex>(frame, page.details, stored.vertices);
        make_room<std::uint32_t>(frame, page.indices, stored.indices);
    }
    for (const auto& [mesh, stored] : placed) {
        const GeometryPage& page = pages_[stored->page];
        std::ranges::copy(mesh->positions, stage_range<Vec3>(frame, page.positions, stored->vertices).begin());
        assets::pack(*mesh, stage_range<assets::SurfaceVertex>(frame, page.surfaces, stored->vertices));
        assets::pack(*mesh, stage_range<assets::DetailVertex>(frame, page.details, stored->vertices));
        std::ranges::copy(mesh->indices, stage_range<std::uint32_t>(frame, page.indices, stored->indices).begin());
    }
    chunks_.upload(frame);
}

void Geometry::allocate(const Mesh& mesh, StoredMesh& stored) {
    const std::uint64_t vertex_count = mesh.positions.size();
    const std::uint64_t index_count = mesh.indices.size();
    for (stored.page = 0;; ++stored.page) {
        if (stored.page == pages_.size()) {
            const auto buffer = [&] { return storage_.make_buffer(256); };
            pages_.push_back({buffer(), buffer(), buffer(), buffer(),
                              RangeAllocator(std::max(vertices_a_page, vertex_count)),
                              RangeAllocator(std::max(indices_a_page, index_count))});
        }
        GeometryPage& page = pages_[stored.page];
        const auto vertices = page.vertex_ranges.allocate(vertex_count);
        if (!vertices) continue;
        if (const auto indices = page.index_ranges.allocate(index_count)) {
            stored.vertices = *vertices;
            stored.indices = *indices;
            return;
        }
        page.vertex_ranges.free(*vertices);
    }
}

void Geometry::add_chunks(const assets::PreparedMesh& prepared, StoredMesh& stored) {
    constexpr float boundless = std::numeric_limits<float>::infinity();
    stored.topology = prepared.mesh.topology;
    // Lines and points are a pixel wide however small their mesh is, so they are never too small to draw.
    const float mesh_size = stored.topology == Topology::triangles ? 2 * length(prepared.box.extent()) : boundless;
    for (const assets::Chunk& chunk : prepared.chunks) {
        ChunkRow row{.center = chunk.box.center(),
                     .mesh_size = mesh_size,
                     .extent = chunk.box.extent(),
                     .vertex_offset = static_cast<int>(stored.vertices.offset),
                     .errors = {vec4(boundless), vec4(boundless)}};
        for (int level = 0; level < std::ssize(chunk.lods); ++level) {
            const assets::Lod& lod = chunk.lods[level];
            row.errors.at(level / 4)[level % 4] = lod.error;
            row.ranges.at(level) = {stored.indices.offset + lod.first_index, lod.index_count};
        }
        chunks_.set(stored.chunks.emplace_back(chunk_slots_.take()), row);
    }
}

}  // namespace highvane::render
