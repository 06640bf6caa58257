// A tiling pattern of ripples.
#pragma once

#include <highvane/image.h>

namespace highvane::render {

/// How many of its longest waves lie along a side.
inline constexpr int waves_a_repeat = 3;

/// Its slopes across and down are in red and green, from -1 to 1.
Image ripple_slopes();

}  // namespace highvane::render
