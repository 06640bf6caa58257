// The shape of a portal.
#pragma once

#include "core/math.h"

#include <span>

namespace highvane {

/// Its unit normal is the side from which the corners go round counter-clockwise.
/// @throws Error unless they make a flat, convex polygon within the limits of a portal.
glm::dvec4 plane_of_portal(std::span<const Position> corners);

}  // namespace highvane
