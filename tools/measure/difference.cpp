#include "measure/difference.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace highvane::tools {
namespace {

constexpr int pixel_tolerance = 2;
constexpr int block_tolerance = 24;

using Channels = std::array<int, 4>;

/// The sums of `a` less `b` over a rectangle, without their signs.
Channels offsets_in(const Image& a, const Image& b, Pixel corner, Size size) {
    Channels sums{};
    for (std::size_t y = corner.y; y < corner.y + size.height; ++y) {
        const std::size_t first = (y * a.size.width + corner.x) * 4;
        for (std::size_t at = first; at < first + std::size_t{size.width} * 4; ++at)
            sums[at % 4] += a.bytes[at] - b.bytes[at];
    }
    for (int& sum : sums) sum = std::abs(sum);
    return sums;
}

int offset_at(const Image& a, const Image& b, Pixel pixel) {
    return std::ranges::max(offsets_in(a, b, pixel, {1, 1}));
}

}  // namespace

Likeness Difference::likeness() const {
    if (!alike()) return Likeness::different;
    return same() ? Likeness::same : Likeness::alike;
}

Difference compare(const Image& a, const Image& b, BlockError error) {
    const auto [width, height] = a.size;
    if (a.size != b.size || width == 0 || height == 0) return {1, 255, 1};
    Difference sums;
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x)
            sums.changed_pixels += offset_at(a, b, {x, y}) > pixel_tolerance ? 1 : 0;
    }
    const Size block{std::min(width, 8U), std::min(height, 8U)};
    const double area = block.width * block.height;
    double blocks = 0;
    for (std::uint32_t y = 0; y + block.height <= height; y += block.height) {
        for (std::uint32_t x = 0; x + block.width <= width; x += block.width) {
            const Channels off = offsets_in(a, b, {x, y}, block);
            const double worst = std::ranges::max(off) / area;
            const double mean = std::max(off[0] + off[1] + off[2], 3 * off[3]) / (3 * area);
            sums.block_mean += error == BlockError::worst_channel ? worst : mean;
            sums.changed_blocks += worst > block_tolerance ? 1 : 0;
            ++blocks;
        }
    }
    return {sums.changed_pixels / (1.0 * width * height), sums.block_mean / blocks, sums.changed_blocks / blocks};
}

Image difference_picture(const Image& a, const Image& b) {
    Image picture{.size = a.size};
    picture.bytes.reserve(a.bytes.size());
    for (std::uint32_t y = 0; y < a.size.height; ++y) {
        for (std::uint32_t x = 0; x < a.size.width; ++x) {
            const int off = offset_at(a, b, {x, y});
            const int grey = a.bytes[picture.bytes.size() + 1] / 3;
            const Channels color = off > pixel_tolerance
                                       ? Channels{255, std::max(230 - off * 115 / block_tolerance, 0), 0, 255}
                                       : Channels{grey, grey, grey, 255};
            for (const int channel : color) picture.bytes.push_back(static_cast<std::uint8_t>(channel));
        }
    }
    return picture;
}

std::string_view name_of(Likeness likeness) {
    return std::array{"same", "alike", "different"}.at(static_cast<std::size_t>(likeness));
}

}  // namespace highvane::tools
