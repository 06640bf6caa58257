// Meshes and small worlds for tests.
#pragma once

#include <highvane/world.h>

#include <glm/glm.hpp>

#include <functional>

namespace highvane::test {

struct SheetPoint {
    glm::vec3 position;
    glm::vec3 normal;
};

/// A grid of cells over UVs from 0 to 1. It faces the side from which U runs right and V down.
Mesh sheet(std::uint32_t cells, const std::function<SheetPoint(glm::vec2 uv)>& point);
/// From -1 to 1 in X and Y, facing +Z.
Mesh quad();
/// From -1 to 1.
Mesh cube();
Mesh ball(std::uint32_t cells = 32);

/// Blocks of houses with clutter between them, over many groups: textured, cut out, mirrored and tinted.
/// Its cameras are "street", which walks and turns, and "aerial".
World village(int blocks_a_side = 14);

}  // namespace highvane::test
