// The demos' materials, and the town's light. Most textures are nearly grey, and take their colour from vertices and
// tints.
#pragma once

#include <highvane/lighting.h>
#include <highvane/model.h>

#include "demos/drawing.h"

#include <map>

namespace highvane::tools::demos {

enum class Finish : std::uint8_t { plain, plaster, stone, cobbles, tiles, slats, panes, leaves, woods, flame };

struct Swatch {
    MaterialData material{};
    float metres = 1;  ///< That one repeat of the texture covers.
};
using Swatches = std::map<Finish, Swatch>;

Swatches make_swatches();

/// A late afternoon: a low sun, haze, and a sky with clouds that is both the background and the light in the shade.
Lighting afternoon();

}  // namespace highvane::tools::demos
