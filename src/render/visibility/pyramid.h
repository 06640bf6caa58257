// The depth pyramid that occlusion is tested against.
#pragma once

#include "gpu/frame.h"
#include "render/visibility/jobs.h"

namespace highvane::render {

class Pyramid {
public:
    /// Makes room for a view of this size.
    const PyramidLayout& lay_out(gpu::Device& device, Size size);
    void build(gpu::Frame& frame, const gpu::Texture& depth) const;

    [[nodiscard]] const PyramidLayout& layout() const { return layout_; }
    [[nodiscard]] const gpu::Buffer& texels() const { return texels_; }

private:
    gpu::Buffer texels_;
    PyramidLayout layout_{};
};

}  // namespace highvane::render
