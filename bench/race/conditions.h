// The work that both renderers are given.
#pragma once

#include <highvane/math.h>

namespace highvane::race {

inline constexpr Size screen{1280, 720};
inline constexpr int cascade_count = 4;
inline constexpr int shadow_size = 1024;

}  // namespace highvane::race
