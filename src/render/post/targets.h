// The images that a view is drawn into, and the way from them to the finished picture.
#pragma once

#include <highvane/view.h>

#include "render/post/exported.h"
#include "render/shot.h"
#include "render/tables/tables.h"

#include <vector>

namespace highvane::render {

class ViewTargets {
public:
    /// Makes the images that this frame needs. Surfaces go straight into the picture when nothing needs their light
    /// afterwards, which saves a pass over the screen.
    void prepare(gpu::Device& device, const Shot& shot, const Tables& tables, const ViewOptions& options);

    [[nodiscard]] const ViewOptions& options() const { return options_; }
    /// The formats and constants of a pipeline that draws surfaces into them.
    [[nodiscard]] const gpu::PipelineDescription& pipeline() const { return pipeline_; }
    void declare(std::vector<gpu::Use>& uses) const;
    [[nodiscard]] gpu::Targets attachments(bool clear) const;

    /// Tone-maps and resolves, unless surfaces went straight into the picture.
    void finish(gpu::Frame& frame) const;

    [[nodiscard]] const gpu::Texture& picture() const { return picture_; }
    [[nodiscard]] const gpu::Texture& depth() const { return depth_; }
    /// Fills `pixels` once the frame is complete.
    void export_pixels(gpu::Frame& frame, std::vector<ExportedPixel>& pixels) const;

private:
    [[nodiscard]] const gpu::Texture& color() const { return light_ ? light_ : picture_; }

    ViewOptions options_;
    gpu::PipelineDescription pipeline_;
    std::uint32_t tone_curve_ = 0;
    bool had_transients_ = false;
    Vec4 background_;
    gpu::Texture picture_;
    gpu::Texture light_;
    gpu::Texture depth_;
    gpu::Texture instances_;
};

}  // namespace highvane::render
