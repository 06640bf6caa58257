// Packing floats as halves.
#pragma once

#include "render/shared.h"

namespace highvane::render {

/// Values past a half's range are clamped to it.
inline uvec2 to_halves(vec4 values) {
    return four_halves(clamp(values, -largest_half, largest_half));
}

inline uint upper_half(float value) {
    return to_halves({0, value, 0, 0}).x;
}

}  // namespace highvane::render
