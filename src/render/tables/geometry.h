// The vertex and index store, which holds each distinct mesh once, prepared for drawing.
#pragma once

#include "core/ranges.h"
#include "render/animation/deformable.h"
#include "render/memory/rations.h"
#include "render/tables/by_value.h"
#include "render/tables/table.h"
#include "scene/rig.h"

#include <array>
#include <optional>
#include <vector>

namespace highvane::render {

/// What one draw call can reach.
struct VertexBuffers {
    gpu::Buffer positions;
    gpu::Buffer surfaces;
    gpu::Buffer details;
    gpu::Buffer indices;

    /// Small ones, which count as one resource with the rest of `storage`.
    static VertexBuffers within(const Storage& storage);
    /// The same, with room for just so much.
    static VertexBuffers within(const Storage& storage, std::uint64_t vertex_count, std::uint64_t index_count);
    [[nodiscard]] std::uint64_t bytes() const {
        return positions.size() + surfaces.size() + details.size() + indices.size();
    }
    [[nodiscard]] bool holds(std::uint64_t vertex_count, std::uint64_t index_count) const;
    /// Keeps what they hold.
    void grow(gpu::Frame& frame, std::uint64_t vertex_count, std::uint64_t index_count);
    void upload(gpu::Frame& frame, const Mesh& mesh, std::uint64_t first_vertex, std::uint64_t first_index) const;
    /// Only some of the vertices of a mesh that starts at `first_vertex`.
    void upload(gpu::Frame& frame, const Mesh& mesh, std::uint64_t first_vertex, Range some) const;
};

/// Most scenes fit in one.
struct GeometryPage {
    VertexBuffers buffers;
    RangeAllocator vertex_ranges;
    RangeAllocator index_ranges;
    bool released = false;  ///< It was empty, and only keeps its number.
};

ChunkRow chunk_row(const assets::PreparedMesh& prepared, const assets::Chunk& chunk, std::uint64_t first_vertex,
                   std::uint64_t first_index);

enum class Keeping : std::uint8_t {
    whole,
    rationed,  ///< Its chunks and its page may change, to keep the memory budget.
    lasting,   ///< It stays as long as the store, and so has a page of its own: it would keep a large one from going.
};

struct StoredMesh {
    Keeping keeping = Keeping::whole;
    std::uint32_t page = 0;
    Range vertices;
    Range indices;
    Topology topology = Topology::triangles;
    std::vector<std::uint32_t> chunks;  ///< Rows of the chunk table.
    std::uint32_t proxy_offset = 0;
    bool has_orders = false;
    bool dynamic = false;
    bool full_alpha = false;  ///< At every vertex, for good.
    scene::MeshExtents extents;
    vec2 repeat_length{};  ///< How long a whole repeat of either UV set is on it.
    std::uint32_t ration = no_index;
    std::optional<Deformable> deformable;
};

class Geometry {
public:
    using Hold = std::shared_ptr<const StoredMesh>;

    explicit Geometry(const Storage& storage) : storage_(storage), heap_(storage), chunks_(storage) {}

    /// Forgets the meshes that were edited or removed. @returns the slots of those that it had stored.
    std::vector<std::uint32_t> forget_changed(const scene::State& scene);
    /// Uploads the vertices of dynamic meshes that changed. @returns whether any did.
    bool reshape(gpu::Frame& frame, const scene::State& scene);
    /// The mesh with tangents for a UV set, if one is given. It is empty until the next `upload`.
    const Hold& request(const scene::State& scene, MeshId id, std::optional<std::uint8_t> tangent_uv_set);
    /// The same for a mesh that is not the scene's, or not yet.
    Hold request(const scene::SharedMesh& mesh, scene::TangentSet tangents, Keeping keeping) {
        return store_.hold({mesh, tangents, keeping});
    }
    /// For a row of the chunk table that belongs to no mesh. It reaches the device with the next `upload`.
    std::uint32_t add_chunk(const ChunkRow& row);
    void set_chunk(std::uint32_t chunk, const ChunkRow& row) { chunks_.set(chunk, row); }
    void remove_chunk(std::uint32_t chunk) { chunk_slots_.give_back(chunk); }
    /// Prepares what was requested and is not ready, on all cores, and frees what was forgotten.
    void upload(gpu::Frame& frame, const scene::ReadyAssets& ready);

    /// Stores some at other steps. @returns the scene's slots of those that went to another page.
    std::vector<std::uint32_t> restock(gpu::Frame& frame, std::span<const StepChange> changes);
    /// Notes that a chunk is seen at `zoom` pixels a unit. @returns its mesh's `repeat_length`.
    vec2 want(std::uint32_t chunk, float zoom, bool at_once);
    Rations& rations() { return rations_; }
    /// In bytes: of all pages, of what is in them, and of one that is made when memory is tight.
    [[nodiscard]] std::uint64_t capacity() const;
    [[nodiscard]] std::uint64_t used() const;
    [[nodiscard]] std::uint64_t tight_page_bytes() const { return storage_.purse->budget / 24; }

    [[nodiscard]] const VertexBuffers& page(std::uint32_t index) const { return pages_[index].buffers; }
    [[nodiscard]] const Table<ChunkRow>& chunks() const { return chunks_; }

private:
    struct Key {
        scene::SharedMesh mesh;
        scene::TangentSet tangents;
        Keeping keeping;
        auto operator<=>(const Key&) const = default;
    };
    using Store = ByValue<Key, StoredMesh>;

    struct Rationed {
        const Key* key = nullptr;
        StoredMesh* stored = nullptr;
        float first_error = 0;                           ///< Of step 1.
        std::optional<assets::PreparedMesh> prepared{};  ///< Kept only once memory is tight.
    };

    void begin_ration(const Store::Fresh& fresh, assets::PreparedMesh& prepared, bool tight);
    void store(gpu::Frame& frame, std::span<assets::PreparedMesh> prepared, std::span<StoredMesh* const> stored,
               bool tight);
    void allocate(const Mesh& mesh, StoredMesh& stored, bool tight);
    void free(const StoredMesh& stored);
    void release_empty_pages();

    Storage storage_;
    Heap heap_;
    std::vector<GeometryPage> pages_;
    Table<ChunkRow> chunks_;
    Slots chunk_slots_;
    Rations rations_;
    std::vector<Rationed> rationed_;         ///< By ration.
    std::vector<const StoredMesh*> owners_;  ///< By chunk.
    Store store_;
    /// For each of the scene's slots: the mesh as it is, and with tangents for either UV set.
    std::vector<std::array<Store::Hold, 3>> held_;
    scene::Cursor cursor_{};
    scene::Cursor reshaped_cursor_{};
    std::map<std::uint32_t, scene::Cursor> block_cursors_;  ///< By slot.
};

}  // namespace highvane::render
