#include "render/tables/geometry.h"

#include "assets/mesh/prepare.h"
#include "assets/packing/orders.h"
#include "assets/packing/proxies.h"
#include "assets/packing/vertices.h"
#include "scene/draw_state.h"

#include <tbb/parallel_for.h>

#include <limits>
#include <ranges>

namespace highvane::render {
namespace {

static_assert(assets::max_lods == chunk_levels);

/// No buffer of a page is then larger than 192 MiB, so growing one is cheap. A larger mesh gets a page to itself.
constexpr std::uint64_t vertices_a_page = 8U << 20U;
constexpr std::uint64_t indices_a_page = 48U << 20U;

template <class T>
std::span<T> stage_range(gpu::Frame& frame, const gpu::Buffer& buffer, Range range) {
    return frame.stage<T>(buffer, range.offset * sizeof(T), range.size);
}

}  // namespace

VertexBuffers VertexBuffers::within(const Storage& storage) {
    const auto buffer = [&] { return storage.make_buffer(256); };
    return {buffer(), buffer(), buffer(), buffer()};
}

void VertexBuffers::grow(gpu::Frame& frame, std::uint64_t vertex_count, std::uint64_t index_count) {
    frame.grow(positions, vertex_count * sizeof(Vec3));
    frame.grow(surfaces, vertex_count * sizeof(assets::SurfaceVertex));
    frame.grow(details, vertex_count * sizeof(assets::DetailVertex));
    frame.grow(indices, index_count * sizeof(std::uint32_t));
}

void VertexBuffers::upload(gpu::Frame& frame, const Mesh& mesh, std::uint64_t first_vertex,
                           std::uint64_t first_index) const {
    upload(frame, mesh, first_vertex, {0, mesh.positions.size()});
    assets::pack(mesh, stage_range<assets::DetailVertex>(frame, details, {first_vertex, mesh.positions.size()}));
    std::ranges::copy(mesh.indices,
                      stage_range<std::uint32_t>(frame, indices, {first_index, mesh.indices.size()}).begin());
}

void VertexBuffers::upload(gpu::Frame& frame, const Mesh& mesh, std::uint64_t first_vertex, Range some) const {
    const Range place{first_vertex + some.offset, some.size};
    std::ranges::copy(std::span(mesh.positions).subspan(some.offset, some.size),
                      stage_range<Vec3>(frame, positions, place).begin());
    assets::pack(mesh, some.offset, stage_range<assets::SurfaceVertex>(frame, surfaces, place));
}

ChunkRow chunk_row(const assets::PreparedMesh& prepared, const assets::Chunk& chunk, std::uint64_t first_vertex,
                   std::uint64_t first_index) {
    constexpr float boundless = std::numeric_limits<float>::infinity();
    // Lines and points are a pixel wide however small their mesh is, so they are never too small to draw.
    const bool triangles = prepared.mesh.topology == Topology::triangles;
    ChunkRow row{.center = chunk.box.center(),
                 .mesh_size = triangles ? 2 * length(prepared.box.extent()) : boundless,
                 .extent = chunk.box.extent(),
                 .vertex_offset = static_cast<int>(first_vertex)};
    row.errors.fill(vec4(boundless));
    for (int level = 0; level < std::ssize(chunk.lods); ++level) {
        const assets::Lod& lod = chunk.lods[level];
        row.errors.at(level / 4)[level % 4] = lod.error;
        row.ranges.at(level) = {first_index + lod.first_index, lod.index_count};
    }
    return row;
}

std::vector<std::uint32_t> Geometry::forget_changed(const scene::State& scene) {
    std::vector<std::uint32_t> slots = scene.meshes.changes().read(cursor_);
    std::erase_if(slots, [&](std::uint32_t slot) {
        block_cursors_.erase(slot);
        return std::exchange(grown_to(held_, slot), {}) == std::array<Store::Hold, 3>{};
    });
    return slots;
}

bool Geometry::reshape(gpu::Frame& frame, const scene::State& scene) {
    const std::vector<std::uint32_t> slots = scene.reshaped.read(reshaped_cursor_);
    for (const std::uint32_t slot : slots) {
        const auto source = scene.dynamic_meshes.find(slot);
        if (source == scene.dynamic_meshes.end()) continue;
        const std::vector<std::uint32_t> blocks = source->second.blocks.read(block_cursors_[slot]);
        const Hold& stored = held_[slot].front();
        if (!stored || stored->chunks.empty()) continue;

        const Mesh& mesh = *source->second.mesh;
        for (const std::uint32_t block : blocks) {
            const std::size_t first = block * scene::vertices_a_block;
            page(stored->page)
                .upload(frame, mesh, stored->vertices.offset,
                        {first, std::min(scene::vertices_a_block, mesh.positions.size() - first)});
        }
        const Box box = scene::MeshExtents(mesh).box;
        ChunkRow row = chunks_[stored->chunks.front()];
        row.center = box.center();
        row.extent = box.extent();
        if (mesh.topology == Topology::triangles) row.mesh_size = 2 * length(row.extent);
        chunks_.set(stored->chunks.front(), row);
    }
    return !slots.empty();
}

const Geometry::Hold& Geometry::request(const scene::State& scene, MeshId id,
                                        std::optional<std::uint8_t> tangent_uv_set) {
    const scene::SharedMesh& mesh = scene.meshes[id];
    tangent_uv_set = scene::tangents_to_make(*mesh, tangent_uv_set);
    Store::Hold& held = held_[id.index].at(tangent_uv_set ? *tangent_uv_set + 1 : 0);
    if (!held) held = store_.hold({mesh, tangent_uv_set});
    return held;
}

void Geometry::upload(gpu::Frame& frame, const scene::ReadyAssets& ready) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](const StoredMesh& stored) {
        if (stored.chunks.empty()) return;
        pages_[stored.page].vertex_ranges.free(stored.vertices);
        pages_[stored.page].index_ranges.free(stored.indices);
        for (const std::uint32_t chunk : stored.chunks) chunk_slots_.give_back(chunk);
    });
    if (fresh.empty()) return chunks_.upload(frame);

    std::vector<assets::PreparedMesh> prepared(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        prepared[i] = ready.mesh(fresh[i].key->first, fresh[i].key->second, storage_.cache);
        fresh[i].value->proxy_offset = assets::append_proxy_indices(prepared[i].mesh);
        fresh[i].value->has_orders = assets::append_card_orders(prepared[i]);
        fresh[i].value->full_alpha =
            !prepared[i].mesh.dynamic &&
            std::ranges::all_of(fresh[i].key->first->colors, [](Vec4 color) { return color.w >= 1; });
        fresh[i].value->extents = scene::MeshExtents(prepared[i].mesh);
    });

    // Buffers grow before anything is staged, the furthest range first, so that little is copied twice.
    std::vector<std::pair<assets::PreparedMesh*, StoredMesh*>> placed;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        if (prepared[i].chunks.empty()) continue;
        StoredMesh& stored = *placed.emplace_back(&prepared[i], fresh[i].value).second;
        allocate(prepared[i].mesh, stored);
        stored.topology = prepared[i].mesh.topology;
        stored.dynamic = fresh[i].key->first->dynamic;
        for (const assets::Chunk& chunk : prepared[i].chunks) {
            ChunkRow row = chunk_row(prepared[i], chunk, stored.vertices.offset, stored.indices.offset);
            row.proxy_offset = stored.proxy_offset;
            row.has_orders = stored.has_orders ? 1 : 0;
            stored.chunks.push_back(add_chunk(row));
        }
    }
    for (const auto& entry : placed | std::views::reverse) {
        const StoredMesh& stored = *entry.second;
        pages_[stored.page].buffers.grow(frame, stored.vertices.offset + stored.vertices.size,
                                         stored.indices.offset + stored.indices.size);
    }
    for (const auto& [source, stored] : placed) {
        page(stored->page).upload(frame, source->mesh, stored->vertices.offset, stored->indices.offset);
        if (source->mesh.influences.empty() && source->mesh.morph_targets.empty()) continue;
        stored->deformable.emplace(frame, heap_, std::move(*source));
    }
    chunks_.upload(frame);
}

std::uint32_t Geometry::add_chunk(const ChunkRow& row) {
    const std::uint32_t chunk = chunk_slots_.take();
    chunks_.set(chunk, row);
    return chunk;
}

void Geometry::allocate(const Mesh& mesh, StoredMesh& stored) {
    const std::uint64_t vertex_count = mesh.positions.size();
    const std::uint64_t index_count = mesh.indices.size();
    for (stored.page = 0;; ++stored.page) {
        if (stored.page == pages_.size()) {
            pages_.push_back({VertexBuffers::within(storage_), RangeAllocator(std::max(vertices_a_page, vertex_count)),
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

}  // namespace highvane::render
