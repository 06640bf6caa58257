#include "assets/image/texels.h"

#include <algorithm>
#include <cmath>

namespace highvane::files {
namespace {

using Kind = TexelFormat::Kind;
using Rgba = std::array<float, 4>;

/// An unsigned float with 5 bits of exponent. Infinity gives the largest value, and NaN zero.
float small_float(std::uint32_t bits, std::uint32_t mantissa_bits) {
    const std::uint32_t one = 1U << mantissa_bits;
    const std::uint32_t exponent = bits >> mantissa_bits & 31U;
    const std::uint32_t mantissa = bits & (one - 1);
    if (exponent == 31) return mantissa == 0 ? small_float(31 * one - 1, mantissa_bits) : 0;
    const std::uint32_t digits = exponent == 0 ? mantissa : one + mantissa;
    return std::ldexp(static_cast<float>(digits), static_cast<int>(std::max(exponent, 1U) - mantissa_bits) - 15);
}

/// No light is negative, and one NaN would spread through all of a filtered environment.
Rgba float_texel(const TexelFormat& format, const std::uint8_t* texel) {
    if (format.kind == Kind::packed_float) {
        const auto bits = load<std::uint32_t>(texel);
        return {small_float(bits, 6), small_float(bits >> 11U, 6), small_float(bits >> 22U, 5), 1};
    }
    if (format.kind == Kind::shared_exponent) {
        const auto bits = load<std::uint32_t>(texel);
        const auto channel = [bits](std::uint32_t shift) {
            return std::ldexp(static_cast<float>(bits >> shift & 511U), static_cast<int>(bits >> 27U) - 24);
        };
        return {channel(0), channel(9), channel(18), 1};
    }
    Rgba color{0, 0, 0, 1};
    const std::size_t count = format.texel_bytes / (format.kind == Kind::half ? 2 : 4);
    for (std::size_t c = 0; c < count; ++c) {
        if (format.kind == Kind::half) {
            const auto bits = load<std::uint16_t>(texel + 2 * c);
            color.at(c) = bits < 0x8000 ? small_float(bits, 10) : 0;
        } else {
            const auto value = load<float>(texel + 4 * c);
            color.at(c) = value > 0 ? std::min(value, std::numeric_limits<float>::max()) : 0;
        }
    }
    if (count == 1) color[1] = color[2] = color[0];
    return color;
}

void convert_masked(const TexelFormat& format, ByteView row, std::uint8_t* out) {
    const std::size_t width = row.size() / format.texel_bytes;
    for (std::size_t c = 0; c < 4; ++c) {
        const std::uint64_t mask = format.masks.at(c);
        if (mask == 0) {
            for (std::size_t x = 0; x < width; ++x) out[4 * x + c] = c == 3 ? 255 : 0;
            continue;
        }
        const int shift = std::countr_zero(mask);
        const std::uint64_t full = mask >> shift;
        if (full == 255 && shift % 8 == 0 && static_cast<std::uint32_t>(shift) < 8 * format.texel_bytes) {
            for (std::size_t x = 0; x < width; ++x) out[4 * x + c] = row[x * format.texel_bytes + shift / 8];
            continue;
        }
        for (std::size_t x = 0; x < width; ++x) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &row[x * format.texel_bytes], format.texel_bytes);
            out[4 * x + c] = static_cast<std::uint8_t>(((bits >> shift & full) * 255 + full / 2) / full);
        }
    }
}

}  // namespace

std::size_t TexelFormat::row_bytes(Size size, std::size_t alignment) const {
    if (texel_bytes == 0) return Image{.size = {size.width, 1}, .format = decoded}.face_bytes(0);
    return (std::size_t{size.width} * texel_bytes + alignment - 1) / alignment * alignment;
}

std::size_t TexelFormat::face_bytes(Size size, std::size_t alignment) const {
    return row_bytes(size, alignment) * (texel_bytes == 0 ? (size.height + 3) / 4 : size.height);
}

TexelFormat fields(std::string_view order, std::array<std::uint32_t, 4> widths) {
    TexelFormat format;
    std::uint32_t shift = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::uint64_t mask = ((std::uint64_t{1} << widths.at(i)) - 1) << shift;
        for (std::size_t c = 0; c < 4; ++c) {
            if (order[i] == std::string_view("rgba")[c] || (order[i] == 'l' && c < 3)) format.masks.at(c) = mask;
        }
        shift += widths.at(i);
    }
    format.texel_bytes = shift / 8;
    return format;
}

TexelFormat channels(std::string_view order, std::uint32_t bits) {
    return fields(order, {bits, bits, bits, bits});
}

TexelFormat floats(std::uint32_t channel_count, std::uint32_t bits) {
    return {bits == 16 ? Kind::half : Kind::single, PixelFormat::rgba32f, channel_count * bits / 8};
}

TexelFormat packed_floats(Kind kind) {
    return {kind, PixelFormat::rgba32f, 4};
}

TexelFormat blocks(PixelFormat format, bool is_signed) {
    return {is_signed ? Kind::signed_block : Kind::block, format};
}

void store_face(Image& image, std::uint32_t level, std::uint32_t face, const TexelFormat& format, ByteView stored,
                std::size_t alignment) {
    const std::size_t length = image.face_bytes(level);
    const std::span out = std::span(image.bytes).subspan(image.level_offset(level) + face * length, length);
    if (format.texel_bytes == 0) {
        std::ranges::copy(stored.first(length), out.begin());
        // Each 8 bytes start with two end points. Shifting both to 0..255 keeps their order, and so the block's mode.
        for (std::size_t i = 0; i < length && format.kind == Kind::signed_block; i += 8) {
            out[i] ^= 0x80U;
            out[i + 1] ^= 0x80U;
        }
        return;
    }
    const Size size = image.level_size(level);
    for (std::size_t y = 0; y < size.height; ++y) {
        const ByteView row = stored.subspan(y * format.row_bytes(size, alignment), format.row_bytes(size));
        if (format.kind == Kind::masked) {
            convert_masked(format, row, &out[y * size.width * 4]);
            continue;
        }
        for (std::size_t x = 0; x < size.width; ++x) {
            const Rgba color = float_texel(format, &row[x * format.texel_bytes]);
            std::memcpy(&out[(y * size.width + x) * sizeof color], color.data(), sizeof color);
        }
    }
}

}  // namespace highvane::files
