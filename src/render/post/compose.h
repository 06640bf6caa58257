// Lays finished pictures out in a window's or a host's image.
#pragma once

#include "gpu/frame.h"

#include <span>

namespace highvane::render {

struct PlacedPicture {
    const gpu::Texture* picture;
    gpu::Rectangle area;  ///< It may reach past the target.
    bool transparent;
};

/// Without `clear`, the target keeps what the pictures leave uncovered.
void compose(gpu::Frame& frame, std::span<const PlacedPicture> pictures, const gpu::Texture& target,
             std::optional<Vec4> clear);

}  // namespace highvane::render
