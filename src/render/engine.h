// What a Renderer and its Views share, and what each View holds.
#pragma once

#include <highvane/renderer.h>

#include "core/fail.h"
#include "gpu/queue.h"
#include "render/frame.h"

#include <map>
#include <memory>
#include <optional>
#include <system_error>

namespace highvane::render {

/// Runs `body`, and turns Vulkan's failures into the library's Error.
template <class Body>
auto on_device(Body body) {
    try {
        return body();
    } catch (const std::system_error& error) {
        fail_device("Vulkan failed: {}", error.what());
    }
}

using SharedScene = std::shared_ptr<const scene::State>;

class Engine {
public:
    explicit Engine(const RendererOptions& options);

    /// Draws `scene` into `view`.
    void render(const SharedScene& scene, ViewHandle& view, const Camera& camera, double time,
                std::span<const Transient> transients);
    /// Draws a frame that shows nothing into a tiny view, which uploads and builds all that `view` will need.
    void prepare(const SharedScene& scene, const ViewHandle& view);
    /// Submits what `record` records, and waits for it.
    void run(ViewHandle& view, const std::function<void(gpu::Frame&)>& record);
    /// @throws Error if the device cannot draw a view of this size.
    void check(Size size) const;

    gpu::Device& device() { return device_; }
    gpu::Queue& queue() { return queue_; }
    Settings& settings() { return settings_; }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    void draw(const SharedScene& scene, const Shot& shot, ViewHandle& view);
    void warn_of(const scene::State& scene, std::span<const InstanceId> moved);
    void submit(ViewHandle& view, const std::function<void(gpu::Frame&)>& record);

    gpu::Device device_;
    gpu::Pipelines pipelines_;
    gpu::Queue queue_;
    Settings settings_;
    std::vector<std::string> warnings_;
    std::map<std::weak_ptr<const scene::State>, SceneResources, std::owner_less<>> scenes_;
};

struct ViewHandle {
    /// What is needed to make sense of the last frame's pixels.
    struct Shown {
        Eye eye;
        std::shared_ptr<const std::vector<Tenant>> tenants;
        std::uint64_t table_updates;
    };

    std::shared_ptr<Engine> engine;
    ViewOptions options;
    ViewResources resources{};
    std::optional<Shown> shown{};
    std::uint64_t frames = 0;
    /// Shared with the frames under way, which may outlive the view.
    std::shared_ptr<FrameStatistics> statistics = std::make_shared<FrameStatistics>();
};

}  // namespace highvane::render
