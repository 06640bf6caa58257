// Packing floats as halves.
#pragma once

#include "render/shared.h"

namespace highvane::render {

/// Values past a half's range are clamped to it.
inline uvec2 to_halves(vec4 values) {
    values = clamp(values, -largest_half, largest_half);
    return {glm::packHalf2x16({values.x, values.y}), glm::packHalf2x16({values.z, values.w})};
}

}  // namespace highvane::render
