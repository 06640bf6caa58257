// Turns a scene's terrains into items, one for each patch. An edit costs the patches that it touches.
#pragma once

#include "render/terrain/tile.h"

#include <map>
#include <set>

namespace highvane::render {

class Terrains {
public:
    Terrains(const Storage& storage, const Stores& stores)
        : stores_(stores), heap_(storage), rows_(storage), patches_(storage) {}

    /// `rezoned` is where cells changed. @returns that and where the ground has, in ground coordinates.
    std::vector<WorldBox> update(gpu::Frame& frame, const Shot& shot, std::span<const WorldBox> rezoned);

    [[nodiscard]] const Table<TerrainRow>& rows() const { return rows_; }
    [[nodiscard]] const Table<PatchRow>& patches() const { return patches_; }

private:
    struct Patch {
        std::uint32_t item, chunk, row;
        WorldBox box{};  ///< In ground coordinates.
        GroupTree* tree = nullptr;
        GroupKey key{};
        LevelErrors errors{};
        uint layers = 0;
        bool holed = false;
    };
    struct Tile {
        Tile(Heap& heap, Textures& textures, const scene::Land& land) : data(heap, textures, land) {}

        TileData data;
        std::vector<Patch> patches;
        scene::Cursor edits{};
    };

    /// Each adds to `changed`.
    void replace(const Shot& shot, std::uint32_t slot, std::vector<WorldBox>& changed);
    void read_edits(const Shot& shot, std::vector<WorldBox>& changed);
    /// Adds the patches whose rows must be written again to `stale`.
    void refresh(gpu::Frame& frame, const Shot& shot, std::uint32_t slot, std::span<const WorldBox> changed,
                 std::set<PatchOf>& stale);
    void write(const Shot& shot, const Tiling& tiling, const PatchOf& which);

    Stores stores_;
    Heap heap_;
    Table<TerrainRow> rows_;  ///< By slot.
    Table<PatchRow> patches_;
    Slots patch_slots_;
    Geometry::Hold grid_;
    std::map<std::uint32_t, Tile> tiles_;  ///< By slot.
    scene::Cursor cursor_{};
};

}  // namespace highvane::render
