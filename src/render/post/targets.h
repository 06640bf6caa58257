// The images that a view is drawn into, and the way from them to the finished picture.
#pragma once

#include <highvane/view.h>
#include <highvane/vulkan.h>

#include "render/post/exported.h"
#include "render/shot.h"
#include "render/tables/tables.h"

#include <functional>
#include <vector>

namespace highvane::render {

/// The background shares the world's depth image, and lies behind all of it: floats keep their digits at any scale.
inline constexpr float background_depth_scale = 0x1p-60F;

/// How a host has set a view up.
struct ViewSetup {
    ViewOptions options;
    std::array<std::function<void(const vulkan::PassContext&)>, 2> passes{};

    [[nodiscard]] const auto& pass(vulkan::PassPoint point) const { return passes.at(static_cast<std::size_t>(point)); }
};

/// From premultiplied light to a picture.
gpu::PipelineDescription resolving(std::uint32_t samples, std::uint32_t tone_curve, bool classic);
/// A pass that makes each pixel of `to`, a colour or a depth, from that of `from`. Of `pipeline`, only the fragment
/// shader and the constants need be set.
void convert_picture(gpu::Frame& frame, std::string_view name, gpu::PipelineDescription pipeline,
                     const gpu::Texture& from, const gpu::Texture& to);

/// What a pass draws, which decides its targets.
enum class Drawing : std::uint8_t {
    anything,
    surfaces,
    opaque,  ///< Surfaces, of which the plain ones may be stored to be lit later.
    stored,  ///< The light of those.
};

class ViewTargets {
public:
    /// Makes the images that this frame needs. Surfaces go straight into the picture when nothing needs their light
    /// afterwards, which saves a pass over the screen.
    void prepare(gpu::Device& device, const Shot& shot, const Tables& tables, const ViewSetup& setup);

    [[nodiscard]] const ViewOptions& options() const { return options_; }
    /// The formats and constants of a pipeline that draws surfaces into them.
    [[nodiscard]] const gpu::PipelineDescription& pipeline() const { return pipeline_; }
    /// Surfaces may do the sRGB encoding themselves. A CPU driver would otherwise decode and encode each block that a
    /// triangle touches, even where all of it is hidden.
    [[nodiscard]] gpu::PipelineDescription pipeline(Drawing drawing) const;
    void declare(std::vector<gpu::Use>& uses, DrawLayer layer, Drawing drawing = Drawing::anything) const;
    /// The first time in a frame clears them. The foreground is drawn in one go.
    void begin_drawing(gpu::Commands& commands, DrawLayer layer, Drawing drawing = Drawing::anything);
    void start_again() { cleared_ = surfaces_begun_ = false; }

    /// Tone-maps and resolves, unless surfaces went straight into the picture.
    void finish(gpu::Frame& frame) const;
    void run_host_pass(gpu::Frame& frame, const Shot& shot, const ViewSetup& setup, vulkan::PassPoint point) const;

    [[nodiscard]] const gpu::Texture& picture() const { return picture_; }
    /// What surfaces are drawn into, which may be the picture itself.
    [[nodiscard]] const gpu::Texture& color() const { return light_ ? light_ : picture_; }
    [[nodiscard]] const gpu::Texture& depth() const { return depth_; }
    /// Empty unless lighting is deferred.
    [[nodiscard]] const gpu::Texture& surfaces() const { return surfaces_; }
    /// Hands over the pixels of an area once the frame is complete.
    void export_pixels(gpu::Frame& frame, const gpu::Rectangle& area,
                       std::function<void(std::span<const ExportedPixel>)> receiver) const;

private:
    [[nodiscard]] const gpu::Texture& depth_of(DrawLayer layer) const {
        return layer == DrawLayer::foreground ? foreground_depth_ : depth_;
    }

    ViewOptions options_;
    gpu::PipelineDescription pipeline_;
    std::uint32_t tone_curve_ = 0;
    bool had_transients_ = false;
    bool cleared_ = false;
    bool surfaces_begun_ = false;
    bool surfaces_encode_ = false;
    Vec4 background_;
    gpu::Texture picture_;
    gpu::Texture light_;
    gpu::Texture depth_;
    gpu::Texture foreground_depth_;
    gpu::Texture resolved_depth_;  ///< For the host's pass after tone mapping, under MSAA.
    gpu::Texture instances_;
    gpu::Texture surfaces_;
};

}  // namespace highvane::render
