// A scene's cells and portals, arranged for searching, and their rows on the device.
#pragma once

#include "render/cells/box_index.h"
#include "render/cells/rows.h"
#include "render/shot.h"
#include "render/tables/grid.h"
#include "render/tables/table.h"

#include <map>

namespace highvane::render {

static_assert(room_planes == 6 + max_cell_planes && opening_edges == max_portal_corners);

inline uint room_of(CellId id) {
    return id ? id.index + 1 : 0;
}

/// A portal, as the walk needs it.
struct Doorway {
    std::array<uint, 2> rooms{};
    glm::dvec4 plane{};  ///< The second room is on its positive side.
};

class Rooms {
public:
    Rooms(const Storage& storage, const Space& space)
        : grid_(space), cells_(space.units_per_metre), outer_portals_(space.units_per_metre), rows_(storage) {}

    /// @returns the places where things may now belong to other cells.
    std::vector<WorldBox> update(gpu::Frame& frame, const scene::State& scene);

    /// By their slots.
    [[nodiscard]] const BoxIndex& cells() const { return cells_; }
    /// The portals that lead to the outside.
    [[nodiscard]] const BoxIndex& outer_portals() const { return outer_portals_; }
    [[nodiscard]] std::span<const std::uint32_t> portals_of(uint room) const { return portals_[room]; }
    [[nodiscard]] const Doorway& doorway(std::uint32_t portal) const { return doorways_[portal]; }
    /// The portals between two realms.
    [[nodiscard]] std::span<const std::uint32_t> crossings() const { return crossings_; }

    [[nodiscard]] uint realm_of(uint room) const { return room == 0 ? 0 : rows_[room].realm; }
    [[nodiscard]] const WorldBox& realm_box(uint realm) const { return realms_.at(realm); }
    [[nodiscard]] bool any_cut_out() const { return !realms_.empty(); }
    /// The flags of all rooms together.
    [[nodiscard]] uint flags() const { return flags_; }
    [[nodiscard]] const Table<RoomRow>& rows() const { return rows_; }

private:
    void link(const scene::State& scene);
    /// @returns the realm of each room.
    std::vector<uint> find_realms(const scene::State& scene);

    Grid grid_;
    BoxIndex cells_;
    BoxIndex outer_portals_;
    Table<RoomRow> rows_;
    std::vector<std::vector<std::uint32_t>> portals_;
    std::vector<Doorway> doorways_;
    std::vector<std::uint32_t> crossings_;
    std::map<uint, WorldBox> realms_;
    uint flags_ = 0;
    scene::Cursor cell_cursor_{};
    scene::Cursor portal_cursor_{};
};

inline const scene::PlacedCell& cell_in(const scene::State& scene, uint room) {
    return scene.cells[scene.cells.id_at(room - 1)];
}

inline const scene::PlacedPortal& portal_in(const scene::State& scene, std::uint32_t slot) {
    return scene.portals[scene.portals.id_at(slot)];
}

}  // namespace highvane::render
