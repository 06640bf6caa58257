#include "render/cells/zones.h"

#include <glm/gtc/matrix_transform.hpp>

namespace highvane::render {

Zones::Zones(const Storage& storage, const Rooms& rooms) : rooms_(&rooms), rows_(storage) {
    flags_for({0});
}

void Zones::forget_removed(const scene::State& scene) {
    for (const std::uint32_t slot : scene.cells.changes().read(cursor_)) {
        const CellId id = scene.cells.id_at(slot);
        const CellId before = std::exchange(grown_to(cells_, slot), id);
        if (before && before != id) forget(room_of(before));
    }
}

void Zones::forget(uint room) {
    for (const uint zone : std::exchange(grown_to(with_room_, room), {})) {
        for (uint link = zone; link != no_zone && link != 0; link = rows_[link].rest)
            std::erase(with_room_[rows_[link].room], zone);
        numbers_.erase(std::bit_cast<std::uint64_t>(rows_[zone]));
        slots_.give_back(zone);
    }
}

uint Zones::named(std::span<const CellId> cells) {
    std::vector<uint> rooms(cells.size());
    std::ranges::transform(cells, rooms.begin(), room_of);
    return flags_for(std::move(rooms));
}

uint Zones::around_ground(const scene::State& scene, const WorldBox& box) {
    return around(scene, {{-box.extent(), box.extent()}, translate(glm::dmat4(1), box.center())}, CutOuts::ignored);
}

uint Zones::flags_for(std::vector<uint> rooms) {
    constexpr uint most_zones = 1U << (32 - zone_shift);
    std::ranges::sort(rooms);
    rooms.erase(std::ranges::unique(rooms).begin(), rooms.end());
    const std::scoped_lock lock(mutex_);
    uint zone = no_zone;
    for (std::size_t count = 1; count <= rooms.size(); ++count) {
        const ZoneRow row{rooms[count - 1], zone};
        const auto [entry, fresh] = numbers_.try_emplace(std::bit_cast<std::uint64_t>(row), slots_.next());
        zone = entry->second;
        if (zone >= most_zones) fail("the scene's instances lie in more than {} different sets of cells", most_zones);
        if (!fresh) continue;
        rows_.set(slots_.take(), row);
        for (const uint room : std::span(rooms).first(count)) {
            if (room != 0) grown_to(with_room_, room).push_back(zone);
        }
    }
    return zone << zone_shift | (rooms.front() == 0 ? 0 : zone_lacks_outside);
}

double Zones::least_diagonal(uint flags) const {
    double least = std::numeric_limits<double>::infinity();
    for (uint zone = flags >> zone_shift; zone != no_zone && zone != 0; zone = rows_[zone].rest)
        least = std::min(least, 2 * length(rooms_->cells().box(rows_[zone].room - 1).extent()));
    return least;
}

}  // namespace highvane::render
