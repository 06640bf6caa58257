// The images of `demo:sprites`, and what lies where in its atlas.
#pragma once

#include <highvane/sprites.h>

#include "demos/drawing.h"

namespace highvane::tools::demos {

inline constexpr Region waves_art{0, 0, 64, 16};  ///< Four cells.
inline constexpr Region sand_art{64, 0, 16, 16}, lawn_art{80, 0, 16, 16}, blossom_art{96, 0, 16, 16};
inline constexpr Region heart_art{112, 0, 16, 16};
inline constexpr Region fir_art{0, 16, 32, 48}, oak_art{32, 16, 32, 48};
inline constexpr Region tent_art{64, 16, 32, 32}, logs_art{96, 16, 16, 16};
inline constexpr Region camper_art{64, 48, 64, 16};  ///< Four cells.

SharedImage pixel_atlas();
/// Four white puffs, two by two.
SharedImage puffs();

}  // namespace highvane::tools::demos
