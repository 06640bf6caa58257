// The bodies of water that a camera faces. It needs no device.
#pragma once

#include "render/shot.h"
#include "render/water/rules.h"

#include <vector>

namespace highvane::render {

struct SeenWater {
    const Water* water;
    double level;
    double rise;  ///< From the eye to its level.
    WaterOutline outline;
    /// From a pixel's x, y and 1 to where its ray meets the level: two ground coordinates from the eye, over the third.
    glm::dmat3 rays;
    double coverage;  ///< The share of the screen that it would fill if nothing hid it.
    bool in_view;
};

/// The farthest level first, so that nearer ones cover it.
std::vector<SeenWater> water_in_sight(const Shot& shot);

/// The levels of the reflecting water below the eye, those that may cover the most first.
std::vector<double> levels_to_mirror(std::span<const SeenWater> bodies);

/// All but its gate and its mirror.
WaterBody body_of(const Shot& shot, const Water& water);

}  // namespace highvane::render
