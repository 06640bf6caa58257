// Builds a chunk's chain of simplified levels.
#pragma once

#include "assets/mesh/geometry.h"
#include "assets/mesh/motions.h"

#include <vector>

namespace highvane::assets::preparation {

struct Level {
    Geometry geometry;
    float error = 0;
};

/// The levels after the full one, by rising error. `locked` says which vertices other chunks share.
std::vector<Level> build_levels(const Geometry& full, const std::vector<bool>& locked, const Motions& motions);

}  // namespace highvane::assets::preparation
