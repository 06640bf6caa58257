// What a camera sees through portals. It needs no device.
#pragma once

#include "render/cells/zones.h"

namespace highvane::render {

struct Sight {
    /// For an item's flags. `rows` are those of the transform to clip space.
    [[nodiscard]] bool shows(uint flags, const mat4& rows, const OrientedBox& box) const;
    /// Whether anything in the box may be seen.
    [[nodiscard]] bool reaches(const WorldBox& box) const { return !indoors || boxes_touch(*indoors, box); }

    bool culls = false;
    vec4 outside{-1, -1, 1, 1};
    std::vector<ZoneView> zones{};      ///< In order.
    std::optional<WorldBox> indoors{};  ///< If the outside is not seen, around the cells that are.
    std::size_t cells_seen = 0;
    bool sunless = false;  ///< All that is seen lies in the shadow of its walls.
    uint eye_realm = 0;
};

/// It walks from the culling eye's cells through the open portals, and narrows at each.
Sight sight_of(const Shot& shot, const Rooms& rooms, const Zones& zones);

}  // namespace highvane::render
