// Pure colours, as bytes and as materials.
#pragma once

#include "render/support/rig.h"

namespace highvane::test {

inline constexpr Rgba black{0, 0, 0, 255}, white{255}, red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

inline Material glowing(Rgba color) {
    const glm::vec4 shares = glm::vec4(color) / 255.0F;
    return unlit({shares.r, shares.g, shares.b, shares.a});
}

inline std::size_t count_of(const Image& image, Rgba color) {
    return count_pixels(image, [&](Rgba each) { return each == color; });
}

}  // namespace highvane::test
