// Leaves and trees for tests.
#pragma once

#include "render/support/rig.h"

namespace highvane::test {

/// Square cards of `size` that face every way, strewn through a ball of radius 1.
Mesh crown(std::uint32_t cards, float size);
/// Green, two-sided, and cut down to the half of each card that a round leaf covers.
Material leaves(Rig& rig);

}  // namespace highvane::test
