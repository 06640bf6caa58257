// Images as a device stores them: with their mip levels, and with floats as halves.
#pragma once

#include <highvane/image.h>

#include <compare>
#include <cstdint>
#include <vector>

namespace highvane::assets {

/// What the texels mean, which decides how they are averaged.
struct TexelUse {
    bool srgb = false;
    /// If above 0, each level keeps the share of its area in which alpha reaches this.
    float alpha_cutoff = 0;
    /// Float texels are multiplied by this, to bring them into the range of a half.
    float scale = 1;
    /// Multiplies colours by alpha, so that filtering shows nothing of what is transparent. Not for compressed images.
    bool premultiplied = false;
    auto operator<=>(const TexelUse&) const = default;
};

struct PreparedTexels {
    std::uint32_t levels = 1;
    /// Laid out as in Image, except that an rgba32f source gives four halves a texel.
    std::vector<std::uint8_t> bytes;
    /// It has a cutoff, but full alpha everywhere.
    bool uncut = false;
};

/// Makes the mip levels of an uncompressed image that has only one.
PreparedTexels prepare_texels(const Image& image, const TexelUse& use);

/// Whether what prepare_texels gives starts with the image's own bytes.
bool keeps_its_texels(const Image& image, const TexelUse& use);

/// The levels and the size of what prepare_texels gives.
std::uint32_t prepared_levels(const Image& image);
std::uint64_t prepared_bytes(const Image& image);

/// The TexelUse::scale at which no texel of `image` overflows a half.
float scale_to_fit_halves(const Image& image);

}  // namespace highvane::assets
