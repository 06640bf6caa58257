// The light for a model that brings none.
#pragma once

#include <highvane/lighting.h>

namespace highvane::files {

/// Soft, colourless light from all sides, strongest from above and in front, over a dark blue background
/// that grey stone stands out from. A white matte surface shows about 1 on its brightest side.
Lighting studio_lighting();

}  // namespace highvane::files
