#include "render/tables/geometry.h"

#include "assets/mesh/prepare.h"
#include "assets/packing/orders.h"
#include "assets/packing/proxies.h"
#include "assets/packing/trimming.h"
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

constexpr std::uint64_t bytes_a_vertex = sizeof(Vec3) + sizeof(assets::SurfaceVertex) + sizeof(assets::DetailVertex);

/// At its last step a mesh still looks right at this many pixels across, which is all that an impostor needs.
constexpr float pixels_at_last_step = 256;
constexpr int mesh_steps = 8;

float error_at_step(float first_error, std::uint32_t step) {
    return step == 0 ? 0 : std::ldexp(first_error, static_cast<int>(step) - 1);
}

/// From a sample of its triangles.
vec2 repeat_length_of(const assets::PreparedMesh& prepared) {
    constexpr std::uint32_t samples_a_chunk = 32;
    constexpr float longest = 1e12F;
    const Mesh& mesh = prepared.mesh;
    float area = 0;
    vec2 uv_areas(0);
    for (const assets::Chunk& chunk : prepared.chunks) {
        const std::uint32_t triangles = mesh.topology == Topology::triangles ? chunk.lods.front().index_count / 3 : 0;
        for (std::uint32_t triangle = 0; triangle < triangles; triangle += triangles / samples_a_chunk + 1) {
            const auto corners = std::span(mesh.indices).subspan(chunk.lods.front().first_index + 3 * triangle, 3);
            const auto side = [&](const auto& values, int to) {
                return to_glm(values[corners[to]]) - to_glm(values[corners[0]]);
            };
            area += length(cross(side(mesh.positions, 1), side(mesh.positions, 2)));
            for (int set = 0; set < 2; ++set) {
                const std::vector<Vec2>& uvs = mesh.uvs.at(set);
                if (!uvs.empty()) uv_areas[set] += std::abs(determinant(glm::mat2(side(uvs, 1), side(uvs, 2))));
            }
        }
    }
    const auto one = [&](float uv_area) {
        return area > 0 && uv_area > 0 ? min(std::sqrt(area / uv_area), longest) : longest;
    };
    return {one(uv_areas.x), one(uv_areas.y)};
}

template <class T>
std::span<T> stage_range(gpu::Frame& frame, const gpu::Buffer& buffer, Range range) {
    return frame.stage<T>(buffer, range.offset * sizeof(T), range.size);
}

}  // namespace

VertexBuffers VertexBuffers::within(const Storage& storage) {
    const auto buffer = [&] { return storage.make_buffer(256); };
    return {buffer(), buffer(), buffer(), buffer()};
}

VertexBuffers VertexBuffers::within(const Storage& storage, std::uint64_t vertex_count, std::uint64_t index_count) {
    return {storage.make_buffer(vertex_count * sizeof(Vec3)),
            storage.make_buffer(vertex_count * sizeof(assets::SurfaceVertex)),
            storage.make_buffer(vertex_count * sizeof(assets::DetailVertex)),
            storage.make_buffer(index_count * sizeof(std::uint32_t))};
}

bool VertexBuffers::holds(std::uint64_t vertex_count, std::uint64_t index_count) const {
    return vertex_count * sizeof(Vec3) <= positions.size() &&
           vertex_count * sizeof(assets::SurfaceVertex) <= surfaces.size() &&
           vertex_count * sizeof(assets::DetailVertex) <= details.size() &&
           index_count * sizeof(std::uint32_t) <= indices.size();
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
    if (!held) held = store_.hold({mesh, tangent_uv_set, Keeping::rationed});
    return held;
}

void Geometry::upload(gpu::Frame& frame, const scene::ReadyAssets& ready) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](const StoredMesh& stored) {
        if (stored.chunks.empty()) return;
        free(stored);
        for (const std::uint32_t chunk : stored.chunks) chunk_slots_.give_back(chunk);
        if (stored.ration == no_index) return;
        rations_.remove(stored.ration);
        rationed_[stored.ration] = {};
    });
    if (fresh.empty()) {
        release_empty_pages();
        return chunks_.upload(frame);
    }

    std::vector<assets::PreparedMesh> prepared(fresh.size());
    std::vector<StoredMesh*> stored(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        const Mesh& source = *fresh[i].key->mesh;
        prepared[i] = ready.mesh(fresh[i].key->mesh, fresh[i].key->tangents, storage_.cache);
        stored[i] = fresh[i].value;
        stored[i]->keeping = fresh[i].key->keeping;
        stored[i]->topology = source.topology;
        stored[i]->dynamic = source.dynamic;
        stored[i]->full_alpha =
            !source.dynamic && std::ranges::all_of(source.colors, [](Vec4 color) { return color.w >= 1; });
        stored[i]->extents = scene::MeshExtents(prepared[i].mesh);
        stored[i]->repeat_length = repeat_length_of(prepared[i]);
    });
    std::uint64_t incoming = 0;
    for (const assets::PreparedMesh& each : prepared) incoming += assets::stored_bytes_with_proxies(each.mesh);
    const bool tight = storage_.purse->tight_after(incoming * 3 / 2);
    for (std::size_t i = 0; i < fresh.size(); ++i) begin_ration(fresh[i], prepared[i], tight);
    store(frame, prepared, stored, tight);
}

/// Leaves `prepared` as it is to be stored.
void Geometry::begin_ration(const Store::Fresh& fresh, assets::PreparedMesh& prepared, bool tight) {
    const Mesh& mesh = prepared.mesh;
    if (fresh.key->keeping != Keeping::rationed || prepared.chunks.empty() || !mesh.influences.empty() ||
        !mesh.morph_targets.empty())
        return;
    const float first_error = std::ldexp(2 * length(prepared.box.extent()) / pixels_at_last_step, 1 - mesh_steps);
    // These are estimates until each step has been stored.
    const std::uint64_t whole = assets::stored_bytes_with_proxies(mesh);
    Ration ration{{whole}};
    for (std::uint32_t step = 1; step <= mesh_steps; ++step)
        ration.bytes.push_back(whole * assets::indices_left(prepared, error_at_step(first_error, step)) /
                               mesh.indices.size());
    while (ration.last_step() > 0 && ration.bytes.back() == ration.bytes[ration.last_step() - 1])
        ration.bytes.pop_back();
    if (ration.last_step() == 0) return;

    const std::uint32_t step = ration.step = tight ? ration.last_step() : 0;
    fresh.value->ration = rations_.add(std::move(ration));
    Rationed& rationed = grown_to(rationed_, fresh.value->ration) = {fresh.key, fresh.value, first_error};
    if (tight)
        prepared = assets::trimmed(rationed.prepared.emplace(std::move(prepared)), error_at_step(first_error, step));
}

void Geometry::store(gpu::Frame& frame, std::span<assets::PreparedMesh> prepared, std::span<StoredMesh* const> stored,
                     bool tight) {
    tbb::parallel_for(std::size_t{0}, prepared.size(), [&](std::size_t i) {
        stored[i]->proxy_offset = assets::append_proxy_indices(prepared[i].mesh);
        stored[i]->has_orders = assets::append_card_orders(prepared[i]);
    });

    // Buffers grow before anything is staged, the furthest range first, so that little is copied twice.
    std::vector<std::pair<assets::PreparedMesh*, StoredMesh*>> placed;
    for (std::size_t i = 0; i < prepared.size(); ++i) {
        if (prepared[i].chunks.empty()) continue;
        StoredMesh& mesh = *placed.emplace_back(&prepared[i], stored[i]).second;
        allocate(prepared[i].mesh, mesh, tight);
        if (mesh.ration != no_index)
            rations_.set_step({mesh.ration, rations_[mesh.ration].step}, assets::stored_bytes(prepared[i].mesh));
        for (std::size_t index = 0; index < prepared[i].chunks.size(); ++index) {
            ChunkRow row = chunk_row(prepared[i], prepared[i].chunks[index], mesh.vertices.offset, mesh.indices.offset);
            row.proxy_offset = mesh.proxy_offset;
            row.has_orders = mesh.has_orders ? 1 : 0;
            if (index == mesh.chunks.size()) mesh.chunks.push_back(chunk_slots_.take());
            chunks_.set(mesh.chunks[index], row);
            grown_to(owners_, mesh.chunks[index]) = &mesh;
        }
    }
    for (const auto& entry : placed | std::views::reverse) {
        const StoredMesh& mesh = *entry.second;
        pages_[mesh.page].buffers.grow(frame, mesh.vertices.offset + mesh.vertices.size,
                                       mesh.indices.offset + mesh.indices.size);
    }
    for (const auto& [source, mesh] : placed) {
        page(mesh->page).upload(frame, source->mesh, mesh->vertices.offset, mesh->indices.offset);
        if (source->mesh.influences.empty() && source->mesh.morph_targets.empty()) continue;
        mesh->deformable.emplace(frame, heap_, std::move(*source));
    }
    release_empty_pages();
    chunks_.upload(frame);
}

std::vector<std::uint32_t> Geometry::restock(gpu::Frame& frame, std::span<const StepChange> changes) {
    if (changes.empty()) return {};
    std::vector<assets::PreparedMesh> prepared(changes.size());
    tbb::parallel_for(std::size_t{0}, changes.size(), [&](std::size_t i) {
        Rationed& each = rationed_[changes[i].ration];
        if (!each.prepared)
            each.prepared = scene::ReadyAssets{}.mesh(each.key->mesh, each.key->tangents, storage_.cache);
        prepared[i] = changes[i].step == 0
                          ? *each.prepared
                          : assets::trimmed(*each.prepared, error_at_step(each.first_error, changes[i].step));
    });
    std::vector<StoredMesh*> stored;
    std::map<const StoredMesh*, std::uint32_t> old_pages;
    for (const StepChange& change : changes) {
        StoredMesh& mesh = *stored.emplace_back(rationed_[change.ration].stored);
        rations_.set_step(change, rations_[change.ration].bytes[change.step]);
        old_pages[&mesh] = mesh.page;
        free(mesh);
    }
    store(frame, prepared, stored, true);
    frame.flush_uploads();

    std::erase_if(old_pages, [](const auto& entry) { return entry.first->page == entry.second; });
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < held_.size() && !old_pages.empty(); ++slot) {
        if (std::ranges::any_of(held_[slot], [&](const Hold& mesh) { return old_pages.contains(mesh.get()); }))
            slots.push_back(slot);
    }
    return slots;
}

vec2 Geometry::want(std::uint32_t chunk, float zoom, bool at_once) {
    const StoredMesh& mesh = *owners_[chunk];
    if (mesh.ration != no_index) rations_.want(mesh.ration, zoom * rationed_[mesh.ration].first_error, at_once);
    return mesh.repeat_length;
}

std::uint64_t Geometry::capacity() const {
    std::uint64_t bytes = 0;
    for (const GeometryPage& each : pages_) bytes += each.buffers.bytes();
    return bytes;
}

std::uint64_t Geometry::used() const {
    std::uint64_t bytes = 0;
    for (const GeometryPage& each : pages_)
        bytes += each.vertex_ranges.used() * bytes_a_vertex + each.index_ranges.used() * sizeof(std::uint32_t);
    return bytes;
}

std::uint32_t Geometry::add_chunk(const ChunkRow& row) {
    const std::uint32_t chunk = chunk_slots_.take();
    chunks_.set(chunk, row);
    return chunk;
}

/// A page that grows is half as large again as it need be, and is there twice meanwhile. So none does when memory is
/// tight: small ones are added instead.
void Geometry::allocate(const Mesh& mesh, StoredMesh& stored, bool tight) {
    const std::uint64_t vertex_count = mesh.positions.size();
    const std::uint64_t index_count = mesh.indices.size();
    const auto fits = [&](GeometryPage& page) {
        if (page.released) return false;
        const auto vertices = page.vertex_ranges.allocate(vertex_count);
        const auto indices = page.index_ranges.allocate(index_count);
        if (vertices && indices &&
            (!tight || page.buffers.holds(vertices->offset + vertex_count, indices->offset + index_count))) {
            stored.page = static_cast<std::uint32_t>(&page - pages_.data());
            stored.vertices = *vertices;
            stored.indices = *indices;
            return true;
        }
        if (vertices) page.vertex_ranges.free(*vertices);
        if (indices) page.index_ranges.free(*indices);
        return false;
    };
    const bool apart = stored.keeping == Keeping::lasting;
    if (!apart && std::ranges::any_of(pages_, fits)) return;

    // Most meshes have about this many indices a vertex, counting levels and proxies.
    constexpr std::uint64_t indices_a_vertex = 12;
    const std::uint64_t some = tight_page_bytes() / (bytes_a_vertex + indices_a_vertex * sizeof(std::uint32_t));
    glm::u64vec2 room(vertices_a_page, indices_a_page);
    if (tight) room = min(room, glm::u64vec2(some, indices_a_vertex * some));
    room = max(apart ? glm::u64vec2(0) : room, glm::u64vec2(vertex_count, index_count));
    GeometryPage made{
        tight || apart ? VertexBuffers::within(storage_, room.x, room.y) : VertexBuffers::within(storage_),
        RangeAllocator(room.x), RangeAllocator(room.y)};
    const auto spare = std::ranges::find(pages_, true, &GeometryPage::released);
    GeometryPage& page = spare != pages_.end() ? (*spare = std::move(made)) : pages_.emplace_back(std::move(made));
    fits(page);
}

void Geometry::free(const StoredMesh& stored) {
    pages_[stored.page].vertex_ranges.free(stored.vertices);
    pages_[stored.page].index_ranges.free(stored.indices);
}

void Geometry::release_empty_pages() {
    for (GeometryPage& each : pages_) {
        if (!each.released && each.vertex_ranges.used() == 0)
            each = {VertexBuffers::within(storage_), RangeAllocator(1), RangeAllocator(1), true};
    }
}

}  // namespace highvane::render
