#include "render/engine.h"

#include <chrono>

namespace highvane::render {

Engine::Engine(const RendererOptions& options)
    : device_(options.device, options.validate),
      pipelines_(device_),
      queue_(device_, pipelines_),
      settings_(device_.info().kind == DeviceKind::cpu ? Settings::for_cpu_driver() : Settings{}) {}

void Engine::render(const SharedScene& scene, ViewHandle& view, const Camera& camera, double time) {
    settings_.check();
    if (!std::isfinite(time)) fail("the time is {}, and must be a number of seconds", time);
    draw(scene, {*scene, settings_, Eye(camera, scene->space, view.options.size), time}, view);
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
            draw_frame(frame, shot, resources, view.resources, view.options);
            frame.finish();
            view.shown = {shot.eye, resources.tables.items().tenants(), resources.tables.items().updates()};

            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            frame.report_to(
                [statistics = view.statistics, number = ++view.frames, taken](std::vector<PassStatistics> passes) {
                    *statistics = {.frame = number, .cpu_ms = taken.count(), .passes = std::move(passes)};
                    for (const PassStatistics& pass : statistics->passes) statistics->counters += pass.counters;
                });
        });
    } catch (...) {
        // The tables took changes that never reached the device. The next frame starts them afresh.
        scenes_.erase(scene);
        throw;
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
