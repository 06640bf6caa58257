#include "render/sprites/alpha_map.h"

namespace highvane::render {

AlphaMap::AlphaMap(const Image& image) {
    if (image.format != PixelFormat::rgba8 || image.levels > 1) return;
    const auto [width, height] = image.size;
    pitch_ = (width - 1) / block + 2;
    sums_.assign(pitch_ * ((height - 1) / block + 2), glm::uvec2(0));
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::uint8_t alpha = image.bytes[4 * (y * width + x) + 3];
            if (alpha < 255) sums_[(y / block + 1) * pitch_ + x / block + 1] += glm::uvec2(1, alpha > 0);
        }
    }
    for (std::size_t at = pitch_; at < sums_.size(); ++at) {
        if (at % pitch_ > 0) sums_[at] += sums_[at - 1] + sums_[at - pitch_] - sums_[at - pitch_ - 1];
    }
}

AlphaKind AlphaMap::within(const Region& region) const {
    if (sums_.empty()) return AlphaKind::any;
    const std::size_t left = region.x / block;
    const std::size_t right = (region.x + region.width - 1) / block + 1;
    const std::size_t top = region.y / block * pitch_;
    const std::size_t bottom = ((region.y + region.height - 1) / block + 1) * pitch_;
    const glm::uvec2 counts = sums_[bottom + right] - sums_[bottom + left] - sums_[top + right] + sums_[top + left];
    if (counts.y > 0) return AlphaKind::any;
    return counts.x > 0 ? AlphaKind::all_or_nothing : AlphaKind::opaque;
}

}  // namespace highvane::render
