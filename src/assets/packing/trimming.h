// A prepared mesh without its finest levels of detail, for a device that is short of memory.
#pragma once

#include "assets/mesh/prepare.h"

namespace highvane::assets {

/// How many indices are left if each chunk starts at its coarsest level that is within `error`.
std::uint64_t indices_left(const PreparedMesh& prepared, float error);

/// With only those levels, and the vertices that they use. It must not be skinned or morphed.
PreparedMesh trimmed(const PreparedMesh& prepared, float error);

}  // namespace highvane::assets
