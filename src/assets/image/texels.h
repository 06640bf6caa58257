// How KTX and DDS files store texels, and their conversion to the formats of an Image.
#pragma once

#include "assets/io/bytes.h"

#include <highvane/image.h>

#include <array>

namespace highvane::files {

struct TexelFormat {
    enum class Kind : std::uint8_t {
        masked,           ///< Fractions in bit fields.
        half,             ///< A 16-bit float for each channel.
        single,           ///< A 32-bit float for each channel.
        packed_float,     ///< R11 G11 B10.
        shared_exponent,  ///< R9 G9 B9 E5.
        block,
        signed_block,  ///< BC4 or BC5 from -1 to 1.
    };

    Kind kind = Kind::masked;
    PixelFormat decoded = PixelFormat::rgba8;
    std::uint32_t texel_bytes = 0;  ///< 0 for blocks; at most 8 with masks.
    /// Of red, green, blue and alpha. A colour without one is 0, and alpha 1.
    std::array<std::uint64_t, 4> masks{};

    /// The bytes of a row of texels or of blocks, rounded up to `alignment`.
    [[nodiscard]] std::size_t row_bytes(Size size, std::size_t alignment = 1) const;
    [[nodiscard]] std::size_t face_bytes(Size size, std::size_t alignment = 1) const;
};

/// Whole channels of `bits` each, named in order of address, as in "bgra". "l" is grey, and "x" is unused.
TexelFormat channels(std::string_view order, std::uint32_t bits = 8);
/// Bit fields named from the lowest bit up, with the width of each.
TexelFormat fields(std::string_view order, std::array<std::uint32_t, 4> widths);
TexelFormat floats(std::uint32_t channel_count, std::uint32_t bits);
TexelFormat packed_floats(TexelFormat::Kind kind);
TexelFormat blocks(PixelFormat format, bool is_signed = false);

/// Converts one face of a level, whose rows are padded to `alignment`, into `image.bytes`.
/// `stored` is at least `format.face_bytes` long.
void store_face(Image& image, std::uint32_t level, std::uint32_t face, const TexelFormat& format, ByteView stored,
                std::size_t alignment = 1);

}  // namespace highvane::files
