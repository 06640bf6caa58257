// The vertex and index store, which holds each distinct mesh once, prepared for drawing.
#pragma once

#include "core/ranges.h"
#include "render/tables/by_value.h"
#include "render/tables/table.h"
#include "scene/state.h"

#include <array>
#include <optional>
#include <vector>

namespace highvane::assets {
struct PreparedMesh;
}

namespace highvane::render {

/// What one draw call can reach. Most scenes fit in one.
struct GeometryPage {
    gpu::Buffer positions;
    gpu::Buffer surfaces;
    gpu::Buffer details;
    gpu::Buffer indices;
    RangeAllocator vertex_ranges;
    RangeAllocator index_ranges;
};

struct StoredMesh {
    std::uint32_t page = 0;
    Range vertices;
    Range indices;
    Topology topology = Topology::triangles;
    std::vector<std::uint32_t> chunks;  ///< Rows of the chunk table.
};

class Geometry {
public:
    explicit Geometry(const Storage& storage) : storage_(storage), chunks_(storage) {}

    /// Forgets the meshes that were edited or removed. @returns the slots of those that it had stored.
    std::vector<std::uint32_t> forget_changed(const scene::State& scene);
    /// The mesh with tangents for a UV set, if one is given. It is empty until the next `upload`.
    const StoredMesh& request(const scene::State& scene, MeshId id, std::optional<std::uint8_t> tangent_uv_set);
    /// Prepares what was requested, on all cores, and frees what was forgotten.
    void upload(gpu::Frame& frame);

    [[nodiscard]] const GeometryPage& page(std::uint32_t index) const { return pages_[index]; }
    [[nodiscard]] const Table<ChunkRow>& chunks() const { return chunks_; }

private:
    using Key = std::pair<scene::SharedMesh, std::optional<std::uint8_t>>;
    using Store = ByValue<Key, StoredMesh>;

    void allocate(const Mesh& mesh, StoredMesh& stored);
    void add_chunks(const assets::PreparedMesh& prepared, StoredMesh& stored);

    Storage storage_;
    std::vector<GeometryPage> pages_;
    Table<ChunkRow> chunks_;
    Slots chunk_slots_;
    Store store_;
    /// For each of the scene's slots: the mesh as it is, and with tangents for either UV set.
    std::vector<std::array<Store::Hold, 3>> held_;
    scene::Cursor cursor_{};
};

}  // namespace highvane::render
