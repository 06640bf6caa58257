// What a Renderer, its Views and its Windows share, and what each of those holds.
#pragma once

#include <highvane/renderer.h>

#include "core/fail.h"
#include "gpu/swapchain.h"
#include "render/frame.h"
#include "render/log.h"
#include "render/post/compose.h"
#include "render/shown.h"
#include "render/submitter.h"

#include <map>
#include <memory>
#include <optional>

namespace highvane {
namespace render {

using SharedScene = std::shared_ptr<const scene::State>;

class Engine {
public:
    explicit Engine(const RendererOptions& options);

    /// Draws `scene` into `view`.
    void render(const SharedScene& scene, ViewHandle& view, const Camera& camera, double time,
                const FrameExtras& extras);
    /// Draws a frame that shows nothing into a tiny view, which uploads and builds all that `view` will need.
    void prepare(const SharedScene& scene, const ViewHandle& view);
    /// The pictures of those views that have one. @throws Error for a placement that cannot be drawn.
    [[nodiscard]] std::vector<PlacedPicture> pictures_of(std::span<const Placement> placements) const;
    /// Without `clear`, the target keeps what they leave uncovered. A lane is given for a window's.
    void compose(std::span<const PlacedPicture> pictures, const vulkan::Target& target, std::optional<Vec4> clear,
                 gpu::Lane* lane = nullptr, const gpu::Semaphores& semaphores = {});
    /// @throws Error if the device cannot draw a view of this size.
    void check(Size size) const;
    /// @throws Error if the view is another engine's.
    ViewHandle& own(const View& view) const;

    void add(ViewHandle& view) { views_.push_back(&view); }
    void remove(ViewHandle& view) { std::erase(views_, &view); }

    gpu::Device& device() { return device_; }
    Submitter& submitter() { return submitter_; }
    Settings& settings() { return settings_; }
    Log& log() { return log_; }

private:
    void draw(const SharedScene& scene, Shot shot, ViewHandle& view, const ViewHandle& meant);
    void follow_budget();
    [[nodiscard]] std::vector<Feed> feeds_into(const SharedScene& scene) const;
    void warn_of(const scene::State& scene, std::span<const InstanceId> moved);
    void start_afresh();

    Log log_;
    Cache cache_;
    gpu::Device device_;
    gpu::Pipelines pipelines_;
    Submitter submitter_;
    Settings settings_;
    std::uint64_t budget_ = 0;  ///< As of the last frame.
    gpu::Lane compose_lane_;
    std::vector<ViewHandle*> views_;
    std::map<std::weak_ptr<const scene::State>, SceneResources, std::owner_less<>> scenes_;
};

struct ViewHandle {
    /// Of the newest frame that has finished.
    struct Results {
        FrameStatistics statistics;
        std::optional<PixelHit> picked;
    };

    std::shared_ptr<Engine> engine;  ///< Null in the view that `prepare` draws into.
    ViewSetup setup;
    gpu::Lane lane{};
    std::optional<ViewResources> resources{};  ///< Made by its first frame.
    std::optional<Shown> shown{};
    std::uint64_t frames = 0;
    /// Shared with the frames under way, which may outlive the view.
    std::shared_ptr<Results> results = std::make_shared<Results>();
    std::weak_ptr<const scene::State> fed_scene{};
    TextureId fed_texture{};
};

struct WindowHandle {
    WindowHandle(std::shared_ptr<Engine> owner, VkSurfaceKHR surface, Size size)
        : engine(std::move(owner)), swapchain(engine->device(), surface, size) {}

    std::shared_ptr<Engine> engine;
    gpu::Lane lane;
    gpu::Swapchain swapchain;
};

}  // namespace render

/// What lies behind the public classes.
struct Internals {
    static render::SharedScene of(const Scene& scene) { return scene.state_; }
    static const std::shared_ptr<render::Engine>& of(const Renderer& renderer) { return renderer.engine_; }
    static render::ViewHandle& of(const View& view) { return *view.handle_; }
    static View view(std::unique_ptr<render::ViewHandle> handle) { return View(std::move(handle)); }
    static Window window(std::unique_ptr<render::WindowHandle> handle) { return Window(std::move(handle)); }
};

}  // namespace highvane
