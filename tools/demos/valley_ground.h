// The valley's terrain. Its lake lies at a height of 0, around the origin, and its mountains close it towards -Z.
#pragma once

#include <highvane/landscape.h>

#include "demos/chance.h"

namespace highvane::tools::demos {

inline constexpr float valley_side = 4608;
inline constexpr float tree_line = 330;

/// At an X and a Z.
float valley_height(vec2 place);
/// A mask of where the woods stand.
SharedImage valley_woods();
Terrain valley_ground(const SharedImage& woods);

}  // namespace highvane::tools::demos
