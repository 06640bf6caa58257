// A small world with some of everything.
#pragma once

#include <highvane/world.h>

namespace highvane::test {

/// It reaches 8 m each way from `middle`. Worlds of different `variant`s share some of their meshes and images.
World sampler_world(const Position& middle = {}, std::uint32_t variant = 0);

}  // namespace highvane::test
