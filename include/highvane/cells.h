// Rooms, and the openings between them. A cell can be seen into and out of only through its portals.
//
//     const auto hall = scene.add_cell({.box = {{0, 0, 0}, {12, 4, 12}}, .name = "hall"});
//     const auto door = scene.add_portal({.between = {hall, highvane::outside},
//                                         .corners = {{4, 0, 0}, {6, 0, 0}, {6, 3, 0}, {4, 3, 0}}});
//     scene.set_open(door, false);
#pragma once

#include <highvane/handle.h>
#include <highvane/lighting.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

/// All that is in no cell.
inline constexpr CellId outside{};

inline constexpr std::size_t max_cell_planes = 10;
inline constexpr std::size_t max_portal_corners = 16;

/// Its walls, floor and ceiling must hide all that is not seen through its portals.
struct Cell {
    Bounds box{};
    /// They cut the box down to any convex volume: what stays has `dot(xyz, point) + w >= 0`.
    std::vector<Vec4> planes{};
    Transform transform{};  ///< Places the box and the planes.
    /// For cellars, cave mouths and houses that are bigger inside. What is outside does not show in it, and it shows
    /// outside only through its portals.
    bool cut_out = false;
    std::optional<Vec3> ambient{};  ///< In place of the scene's ambient colour and environment.
    std::optional<Fog> fog{};       ///< In place of the scene's, on its surfaces. It cannot thin with height.
    std::string name{};
};

struct Portal {
    std::array<CellId, 2> between{};
    std::vector<Position> corners{};  ///< Of a flat, convex polygon in the world, going round either way.
    bool open = true;                 ///< A closed one counts as a wall: the door must cover it.
    std::string name{};
};

}  // namespace highvane
