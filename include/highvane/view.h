// A picture to draw into, with the history that speeds up its next frame. Use one for each camera that is shown.
// History never changes the picture: that depends only on scene, camera, time and settings.
// A view keeps its renderer's device alive, so either may be destroyed first.
#pragma once

#include <highvane/handle.h>
#include <highvane/image.h>
#include <highvane/statistics.h>

#include <memory>
#include <vector>

namespace highvane {

namespace render {
struct ViewHandle;
}

struct ViewOptions {
    Size size{1280, 720};
    /// Leaves alpha 0 where nothing was drawn, in place of the background.
    bool transparent = false;
    /// Also records which instance each pixel shows, for `read_instances`.
    bool instance_ids = false;
};

/// The `read_` functions wait for the view's last frame and give its pixels, top row first.
/// They throw an Error if nothing was drawn since the view was made or resized.
class View {
public:
    View(View&&) noexcept;
    View& operator=(View&&) noexcept;
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    [[nodiscard]] Size size() const;
    /// @throws Error if a side is 0, or more than the device can draw.
    void resize(Size size);

    /// 8-bit sRGB with straight alpha.
    [[nodiscard]] Image read_color() const;
    /// Distance along the view direction in the scene's units, and infinity where nothing wrote depth.
    [[nodiscard]] std::vector<float> read_depth() const;
    /// The instance that wrote each pixel's depth, or an empty handle. Needs `ViewOptions::instance_ids`.
    [[nodiscard]] std::vector<InstanceId> read_instances() const;

    /// Of the newest frame that has finished. It never waits: call Renderer::wait first to get the last one.
    [[nodiscard]] FrameStatistics statistics() const;

private:
    friend class Renderer;
    explicit View(std::unique_ptr<render::ViewHandle> handle);
    std::unique_ptr<render::ViewHandle> handle_;
};

}  // namespace highvane
