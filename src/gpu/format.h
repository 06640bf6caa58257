// The formats of textures, attachments and vertex attributes.
#pragma once

#include <cstdint>

namespace highvane::gpu {

enum class Format : std::uint8_t {
    none,
    rgba8,
    rgba8_srgb,
    bgra8,
    bgra8_srgb,
    rgb10_a2,
    rgba16_unorm,
    rgba16_snorm,
    rgba16_float,
    rg32_float,
    rgb32_float,
    rgba32_float,
    rg32_uint,
    rgba32_uint,
    depth16,
    depth32,
    bc1,
    bc1_srgb,
    bc2,
    bc2_srgb,
    bc3,
    bc3_srgb,
    bc4,
    bc5,
    bc6h,
    bc7,
    bc7_srgb,
};

constexpr bool is_depth(Format format) {
    return format == Format::depth16 || format == Format::depth32;
}

constexpr bool is_compressed(Format format) {
    return format >= Format::bc1;
}

}  // namespace highvane::gpu
