#include <highvane/image.h>

#include <algorithm>

namespace highvane {

Size Image::level_size(std::uint32_t level) const {
    return {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
}

std::size_t Image::face_bytes(std::uint32_t level) const {
    const auto [width, height] = level_size(level);
    const std::size_t texels = std::size_t{width} * height;
    const std::size_t blocks = std::size_t{(width + 3) / 4} * ((height + 3) / 4);
    switch (format) {
        case PixelFormat::rgba8: return texels * 4;
        case PixelFormat::rgba32f: return texels * 16;
        case PixelFormat::bc1:
        case PixelFormat::bc4: return blocks * 8;
        default: return blocks * 16;
    }
}

std::size_t Image::level_offset(std::uint32_t level) const {
    std::size_t offset = 0;
    for (std::uint32_t larger = 0; larger < level; ++larger) offset += face_bytes(larger) * faces;
    return offset;
}

}  // namespace highvane
