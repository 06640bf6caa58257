// Matrices for what cannot hold one: joints, keys and lights.
#pragma once

#include "core/math.h"

#include <optional>

namespace highvane::files {

/// The same transform with its basis taken into its rotation and scale, less any shear. A mirror becomes a negative
/// scale in X.
Transform without_basis(const Transform& transform);

/// Whether `without_basis` loses more than the rounding of a file's numbers.
bool shears(const Transform& transform);

/// Where `direction` points after `matrix`, with a length of 1. Nothing if the matrix flattens it.
std::optional<Vec3> turned(const glm::dmat4& matrix, Vec3 direction);

}  // namespace highvane::files
