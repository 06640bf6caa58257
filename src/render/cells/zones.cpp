#include "render/cells/zones.h"

#include <glm/gtc/matrix_transform.hpp>

namespace highvane::render {

Zones::Zones(const Storage& storage, const Rooms& rooms) : rooms_(&rooms), rows_(storage) {
    flags_for({0});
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
        const auto [entry, fresh] = numbers_.try_emplace(std::bit_cast<std::uint64_t>(row), rows_.size());
        zone = entry->second;
        if (zone >= most_zones) fail("the scene's instances lie in more than {} different sets of cells", most_zones);
        if (!fresh) continue;
        rows_.set(zone, row);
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
