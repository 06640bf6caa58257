// A picture to draw into, with the history that speeds up its next frame. Use one for each camera that is shown.
// History never changes the picture: that depends only on scene, camera, time and settings.
// A view keeps its renderer's device alive, so either may be destroyed first.
#pragma once

#include <highvane/handle.h>
#include <highvane/hit.h>
#include <highvane/image.h>
#include <highvane/statistics.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace highvane {

class Scene;

namespace render {
struct ViewHandle;
}

struct ViewOptions {
    Size size{1280, 720};
    /// Leaves alpha 0 where nothing was drawn, in place of the background.
    bool transparent = false;
    /// Also records which instance each pixel shows, for `pick` and `read_instances`.
    bool instance_ids = false;
};

/// `pick` and the `read_` functions wait for the view's last frame. Pixels come top row first.
/// They throw an Error if nothing was drawn since the view was made or resized.
class HIGHVANE_API View {
public:
    View(View&&) noexcept;
    View& operator=(View&&) noexcept;
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    [[nodiscard]] Size size() const;
    /// While it has no area, as in a minimised window, its frames are skipped.
    /// @throws Error if a side is more than the device can draw.
    void resize(Size size);

    /// In this renderer, materials that use `texture` show the view's newest picture in place of the texture's image:
    /// a mirror, a screen or a map. Draw this view first. An empty handle ends that, and so does destroying the view.
    void show_in(const Scene& scene, TextureId texture);

    /// 8-bit sRGB with straight alpha.
    [[nodiscard]] Image read_color() const;
    /// Distance along the view direction in the scene's units, and infinity where the world layer wrote no depth.
    [[nodiscard]] std::vector<float> read_depth() const;
    /// The instance that wrote each pixel's depth, or an empty handle. Needs `ViewOptions::instance_ids`.
    [[nodiscard]] std::vector<InstanceId> read_instances() const;
    /// What wrote a pixel's depth, if anything did.
    [[nodiscard]] std::optional<PixelHit> pick(Pixel pixel) const;

    /// These two never wait, and tell of the newest frame that has finished. Call Renderer::wait first to get the last.
    [[nodiscard]] FrameStatistics statistics() const;
    /// What lay under that frame's `FrameExtras::pick`.
    [[nodiscard]] std::optional<PixelHit> picked() const;

private:
    friend struct Internals;
    explicit View(std::unique_ptr<render::ViewHandle> handle);
    std::unique_ptr<render::ViewHandle> handle_;
};

/// Where a view's picture goes in a window, or in an image of the host's. Later ones cover earlier ones, and a
/// transparent view is blended over them. What lies past the edge is cut off.
struct Placement {
    const View* view = nullptr;
    Pixel corner{};
    std::optional<Size> size{};  ///< Stretches the picture. By default, it keeps the view's size.
};

}  // namespace highvane
