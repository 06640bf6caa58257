// Pixels in memory: the source of a texture, or a picture read back from a view.
#pragma once

#include <highvane/math.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace highvane {

/// Whether 8-bit values are sRGB or linear follows from the map that a material uses them for.
enum class PixelFormat : std::uint8_t { rgba8, rgba32f, bc1, bc2, bc3, bc4, bc5, bc6h, bc7 };

/// The longest side of an image: what every desktop GPU can sample.
inline constexpr std::uint32_t max_image_side = 16384;

struct HIGHVANE_API Image {
    Size size{};
    PixelFormat format = PixelFormat::rgba8;
    /// Mip levels present. With 1, the renderer makes the rest, unless the format is block-compressed.
    std::uint32_t levels = 1;
    /// 1, or 6 for a cube map (+X, -X, +Y, -Y, +Z, -Z), which only an Environment takes.
    std::uint32_t faces = 1;
    /// Level by level from the largest, each with its faces in turn, top row first, without padding.
    std::vector<std::uint8_t> bytes{};
    bool operator==(const Image&) const = default;

    [[nodiscard]] Size level_size(std::uint32_t level) const;
    /// The bytes that one face of a level takes.
    [[nodiscard]] std::size_t face_bytes(std::uint32_t level) const;
    /// Where a level starts in `bytes`. `level_offset(levels)` is the length that `bytes` must have.
    [[nodiscard]] std::size_t level_offset(std::uint32_t level) const;
};

/// Images are large and often used by many models, so they are passed on without a copy.
using SharedImage = std::shared_ptr<const Image>;

}  // namespace highvane
