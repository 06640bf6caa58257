// The models that the demos are put together from. White ones get their colour from each instance's tint.
#pragma once

#include "demos/sculptor.h"

namespace highvane::tools::demos {

using Piece = void(Sculptor&);

/// Walls and roofs are made for a square of this side, and stretched to fit each house.
inline constexpr float house_side = 8;
inline constexpr float storey = 3;

// buildings.cpp. What hangs on a wall has its origin on that wall.
Piece walls, gables, gabled_roof, hipped_roof, chimney;
Piece window, open_shutters, closed_shutters, window_box, balcony, doorway, door, shop_front;
Piece red_awning, blue_awning, green_awning;
Piece church, bell_tower, lighthouse;

// props.cpp
Piece plane_tree, pine, spruce, cypress, bush, grass, flowers, flower_pot;
Piece lamp, fountain, stall, cafe_table, parasol, bunting;
Piece hull, cabin, sails, rock, gull;

// vaults.cpp
Piece flagstones, ceiling, open_ceiling, vault_wall, archway, column, torch, barrel, crate, banner;

inline constexpr float room_side = 8;
inline constexpr float room_height = 4.4F;
inline constexpr float skylight_side = 3;
inline constexpr vec2 archway_size{2.6F, 3.1F};

// land.cpp
Piece quay, terraces, stairs, mainland;

/// Each terrace has a street along its edge and a row of houses behind that. The first is the quay.
inline constexpr int terrace_count = 5;
inline constexpr float street_width = 5.5F;
inline constexpr float terrace_depth = street_width + house_side;
inline constexpr float terrace_rise = 2 * storey;
inline constexpr float quay_height = 1.6F;
inline constexpr float stairs_width = 8;

/// The spot `inset` metres behind a terrace's edge, facing the sea. At 0 degrees are the stairs, on the +Z side.
Spot on_terrace(int terrace, float degrees, float inset);
/// The same for the water's edge, which swings out around the market square.
Spot on_shore(float degrees, float inset);

}  // namespace highvane::tools::demos
