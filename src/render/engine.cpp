#include "render/engine.h"

#include "scene/checks.h"
#include "scene/limits.h"

#include <chrono>

namespace highvane::render {
namespace {

void check_transient(const Transient& transient, const scene::State& scene) {
    if (!transient.mesh.influences.empty() || !transient.mesh.morph_targets.empty())
        fail("it cannot be skinned or morphed");
    scene::check(transient.mesh);
    scene::check(transient.transform, scene.space);
    scene::check_each("tint", transient.tint);
    scene::check_range("opacity", transient.opacity, 0, 1);
    scene.materials.check(transient.material);
}

}  // namespace

Engine::Engine(const RendererOptions& options)
    : device_(options.device, options.validate),
      pipelines_(device_),
      queue_(device_, pipelines_),
      settings_(device_.info().kind == DeviceKind::cpu ? Settings::for_cpu_driver() : Settings{}) {}

void Engine::render(const SharedScene& scene, ViewHandle& view, const Camera& camera, double time,
                    std::span<const Transient> transients) {
    settings_.check();
    scene::check_range("the time", time, -scene::largest);
    for (std::size_t index = 0; index < transients.size(); ++index) {
        scene::within([&] { return fmt::format("transients[{}]", index); },
                      [&] { check_transient(transients[index], *scene); });
    }
    draw(scene, {*scene, settings_, Eye(camera, scene->space, view.options.size), time, transients}, view);
}

void Engine::prepare(const SharedScene& scene, const ViewHandle& view) {
    constexpr std::uint32_t side = 64;
    settings_.check();
    Settings settings = settings_;
    settings.shadow_size = side;
    ViewHandle scratch{.options = view.options};
    scratch.options.size = {side, side};
    // Its near plane is nearer than any shadow distance, so that it has cascades whenever a real camera can.
    const Camera blind{.height = 1, .near_plane = -1, .far_plane = 1, .layers = 0};
    draw(scene, {*scene, settings, Eye(blind, scene->space, scratch.options.size), 0}, scratch);
}

void Engine::run(ViewHandle& view, const std::function<void(gpu::Frame&)>& record) {
    submit(view, [&](gpu::Frame& frame) {
        record(frame);
        frame.finish();
    });
    on_device([&] { queue_.wait(); });
}

void Engine::check(Size size) const {
    const std::uint32_t most = device_.limits().image_side;
    if (std::min(size.width, size.height) == 0 || std::max(size.width, size.height) > most) {
        fail("a view of {}x{} cannot be drawn: each side must be from 1 to {}", size.width, size.height, most);
    }
}

void Engine::draw(const SharedScene& scene, const Shot& shot, ViewHandle& view) {
    std::erase_if(scenes_, [](const auto& entry) { return entry.first.expired(); });
    try {
        submit(view, [&](gpu::Frame& frame) {
            const auto start = std::chrono::steady_clock::now();
            SceneResources& resources = scenes_.try_emplace(scene, device_, scene->space).first->second;
            const std::size_t poses = draw_frame(frame, shot, resources, view.resources, view.options);
            warn_of(*scene, resources.tables.misplaced());
            frame.finish();
            view.shown = {shot.eye, resources.tables.items().tenants(), resources.tables.items().updates()};

            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            frame.report_to([statistics = view.statistics, number = ++view.frames, taken,
                             poses](std::vector<PassStatistics> passes) {
                *statistics = {
                    .frame = number, .cpu_ms = taken.count(), .poses_computed = poses, .passes = std::move(passes)};
                for (const PassStatistics& pass : statistics->passes) statistics->counters += pass.counters;
            });
        });
    } catch (...) {
        // The tables took changes that never reached the device. The next frame starts them afresh.
        scenes_.erase(scene);
        throw;
    }
}

void Engine::warn_of(const scene::State& scene, std::span<const InstanceId> moved) {
    constexpr std::size_t most_unread = 1000;
    for (const InstanceId id : moved.first(std::min(moved.size(), most_unread - warnings_.size()))) {
        warnings_.push_back(fmt::format(
            "{}: it is fixed and was moved, which redraws the shadows around it; make its mobility `moving`",
            scene::named(fmt::format("instance {}", id.index), scene.instances[id].name)));
    }
}

void Engine::submit(ViewHandle& view, const std::function<void(gpu::Frame&)>& record) {
    on_device([&] {
        gpu::Frame frame = queue_.begin();
        try {
            record(frame);
            queue_.submit();
        } catch (...) {
            view.resources = {};
            view.shown.reset();
            queue_.abandon();
            throw;
        }
    });
}

}  // namespace highvane::render
