// Gives each set of rooms a number, so that an item needs only that.
#pragma once

#include "render/cells/membership.h"

#include <mutex>
#include <unordered_map>

namespace highvane::render {

class Zones {
public:
    Zones(const Storage& storage, const Rooms& rooms);

    /// Frees the numbers of the sets that had a cell that is gone. Whatever lay in that cell must then ask again.
    void forget_removed(const scene::State& scene);

    /// These three give the zone as an item's flags have it, and are safe on several threads.
    uint named(std::span<const CellId> cells);
    uint around(const scene::State& scene, const scene::PlacedBox& placed, CutOuts cut_outs = CutOuts::joined) {
        return scene.cells.size() == 0 ? 0 : flags_for(rooms_around(*rooms_, scene, placed, cut_outs));
    }
    uint around_ground(const scene::State& scene, const WorldBox& box);
    /// Before any pass that reads them.
    void upload(gpu::Frame& frame) { rows_.upload(frame); }

    [[nodiscard]] std::span<const uint> with(uint room) const {
        return room < with_room_.size() ? with_room_[room] : std::span<const uint>{};
    }
    /// The diagonal of its smallest cell, which is infinite for the outside alone.
    [[nodiscard]] double least_diagonal(uint flags) const;
    [[nodiscard]] const Table<ZoneRow>& rows() const { return rows_; }

private:
    uint flags_for(std::vector<uint> rooms);
    void forget(uint room);

    const Rooms* rooms_;
    std::mutex mutex_;
    Table<ZoneRow> rows_;
    Slots slots_;
    std::unordered_map<std::uint64_t, uint> numbers_;
    std::vector<std::vector<uint>> with_room_;
    std::vector<CellId> cells_;  ///< What each slot held at the last reading.
    scene::Cursor cursor_{};
};

inline constexpr uint zone_bits = ~(zone_lacks_outside - 1);

}  // namespace highvane::render
