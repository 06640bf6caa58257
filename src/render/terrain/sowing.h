// Where the plants of a scatter stand. It depends on the seed and the place alone, and needs no device.
//
// The ground is cut into plots at several levels, each twice as wide as the one before. All hold about as many plants,
// so a level has a quarter of the density of the last, and its plants last twice as far when they are thinned.
#pragma once

#include "scene/ground.h"

#include <vector>

namespace highvane::render {

inline constexpr int top_plot_level = 5;

struct PlotPlace {
    int level;
    glm::i64vec2 cell;
};

struct Plant {
    glm::dvec3 root;  ///< In ground coordinates.
    float yaw;        ///< In radians.
    float scale;
    float rank;
    /// These two are spread evenly from 0 to 1.
    float shade;
    float stamina;
};

/// The scatter's density must be above 0.
double plot_side(const Scatter& scatter, const Space& space, int level);
/// No plant of a level has a lower rank.
inline float least_rank(int level) {
    return std::exp2(-2 * static_cast<float>(level + 1));
}

std::vector<Plant> sow(const Scatter& scatter, const scene::Land& land, const Space& space, const PlotPlace& place);

}  // namespace highvane::render
