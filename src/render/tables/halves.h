// Packing floats as halves.
#pragma once

#include "render/shared.h"

namespace highvane::render {

/// Values past a half's range are clamped to it.
inline uvec2 to_halves(vec4 values) {
    values = clamp(values, -largest_half, largest_half);
    return {two_halves({values.x, values.y}), two_halves({values.z, values.w})};
}

}  // namespace highvane::render
