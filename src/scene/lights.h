// What follows from a light's description.
#pragma once

#include <highvane/light.h>

namespace highvane::scene {

/// Its own, or where it has become too faint to see. Infinity if it never does.
float range_of(const Light& light, const Space& space);

/// All that can be checked of a light without its scene.
void check(const Light& light, const Space& space);

}  // namespace highvane::scene
