// Matrices for what takes only a position, a rotation and a scale: joints and keys.
#pragma once

#include "core/math.h"

namespace highvane::files {

/// The same transform with its basis taken into its rotation and scale, less any shear. A mirror becomes a negative
/// scale in X.
Transform without_basis(const Transform& transform);

/// Whether `without_basis` loses more than the rounding of a file's numbers.
bool shears(const Transform& transform);

}  // namespace highvane::files
