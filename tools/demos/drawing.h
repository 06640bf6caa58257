// Colours, and images that are drawn texel by texel.
#pragma once

#include <highvane/image.h>

#include "demos/chance.h"

#include <glm/gtc/color_space.hpp>

namespace highvane::tools::demos {

using glm::vec4;

/// The stored values of 0xRRGGBB.
inline vec3 display(std::uint32_t hex) {
    return vec3(hex >> 16, hex >> 8 & 255, hex & 255) / 255.0F;
}

/// The linear colour of sRGB 0xRRGGBB.
inline vec3 rgb(std::uint32_t hex) {
    return glm::convertSRGBToLinear(display(hex));
}

/// `texel` gives the stored values for a place in the unit square.
SharedImage drawn(Size size, const auto& texel) {
    Image image{.size = size};
    image.bytes.resize(image.face_bytes(0));
    auto byte = image.bytes.begin();
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const vec4 value = texel((vec2(x, y) + 0.5F) / vec2(size.width, size.height));
            const glm::ivec4 stored = glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F;
            for (const int part : {stored.r, stored.g, stored.b, stored.a}) *byte++ = static_cast<std::uint8_t>(part);
        }
    }
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace highvane::tools::demos
