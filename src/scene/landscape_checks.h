// What a scene accepts of terrain, scatter and water.
#pragma once

#include <highvane/landscape.h>

namespace highvane::scene {

void check(const Terrain& terrain, const Space& space);
void check(std::span<const TerrainLayer> layers);
void check(const TerrainEdit& edit, const Terrain& terrain);
void check(const Scatter& scatter, bool model_has_skeleton, const Space& space);
/// Refuses a scatter that would put too many plants around a camera, on terrain of this many square units.
void check_crowding(const Scatter& scatter, double area, const Space& space);
void check(const Water& water, const Space& space);

inline double area_of(const Terrain& terrain) {
    return double{terrain.size.x} * terrain.size.y;
}

}  // namespace highvane::scene
