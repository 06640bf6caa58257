// Takes a world from metres with Y up to a scene's own space.
#pragma once

#include <highvane/world.h>

namespace highvane::scene {

void convert(World& world, const Space& space);

}  // namespace highvane::scene
