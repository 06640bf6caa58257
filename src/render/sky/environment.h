// A scene's environment on the device: the image itself, and what image-based lighting reads in its place.
#pragma once

#include "gpu/frame.h"
#include "render/shot.h"

#include <array>

namespace highvane::render {

class EnvironmentMaps {
public:
    /// Uploads and prefilters the image, if it has changed.
    void update(gpu::Frame& frame, const Shot& shot, const Cache& cache);
    /// Needs `textures()` and the frame's constants to be bound. `pipeline` gives the targets.
    void draw_background(gpu::Commands& commands, const Eye& eye, gpu::PipelineDescription pipeline) const;

    /// Each in its slot. Those that the frame does not need may be empty.
    [[nodiscard]] std::array<gpu::PassTexture, gpu::pass_texture_count> textures() const;
    /// What the stored light was multiplied by, so that halves hold it.
    [[nodiscard]] float stored_scale() const { return stored_scale_; }

private:
    void prefilter(gpu::Frame& frame);
    [[nodiscard]] bool is_cube() const { return image_->faces > 1; }
    [[nodiscard]] float texel_angle() const;

    SharedImage image_;
    bool classic_ = false;
    float stored_scale_ = 1;
    gpu::Texture source_;
    gpu::Texture reflection_;
    gpu::Texture irradiance_;
    gpu::Texture brdf_;
};

}  // namespace highvane::render
