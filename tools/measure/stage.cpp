#include "measure/stage.h"

#include <highvane/error.h>

#include <algorithm>
#include <future>

namespace highvane::tools {
namespace {

double longest_motion(const World& world) {
    double longest = 0;
    for (const WorldInstance& each : world.instances) {
        if (!each.instance.keys.empty()) longest = std::max(longest, each.instance.keys.back().time);
        if (!each.animation) continue;
        for (const Track& track : world.models[each.model].clips[each.animation->clip].tracks)
            longest = std::max<double>(longest, track.times.back());
    }
    return longest;
}

/// Around all that the scene shows at a few moments of its motion.
Bounds bounds_during(const Scene& scene, double duration) {
    constexpr int moments = 12;
    Bounds all = scene.bounds().value_or(Bounds{});
    for (int moment = 1; moment < moments && duration > 0; ++moment) {
        const auto [low, high] = scene.bounds(duration * moment / moments).value_or(all);
        all = {{std::min(all.min.x, low.x), std::min(all.min.y, low.y), std::min(all.min.z, low.z)},
               {std::max(all.max.x, high.x), std::max(all.max.y, high.y), std::max(all.max.z, high.z)}};
    }
    return all;
}

Settings configured(Settings settings, const StageOptions& options) {
    settings.apply(options.preset);
    for (const auto& [name, value] : options.settings) settings.set(name, value);
    return settings;
}

}  // namespace

std::vector<InstanceId> add_input(Scene& scene, World world, const std::string& name, const Stage::Warn& warn) {
    for (const std::string& warning : world.warnings) warn(warning);
    try {
        return scene.add_world(std::move(world));
    } catch (const Error& error) {
        throw Error(name + ": " + error.what(), error.kind());
    }
}

Stage Stage::open(const StageOptions& options, const Warn& warn) {
    configured({}, options);  // A misspelt setting should not wait for a long load.
    auto renderer = std::async(std::launch::async, [&] { return Renderer(options.renderer); });

    World world = load_input(options.input);
    std::optional<CameraPath> camera = find_camera(world.cameras, options.camera);
    const double duration = camera ? 0 : longest_motion(world);
    Scene scene;
    std::vector<InstanceId> instances = add_input(scene, std::move(world), options.input.name, warn);
    if (!camera) camera = framing_camera(bounds_during(scene, duration), options.view.size, options.camera);
    return {std::move(scene), std::move(instances), adjusted(*camera, options.camera), renderer.get(), options};
}

Stage::Stage(Scene scene, std::vector<InstanceId> instances, CameraPath camera, Renderer renderer,
             const StageOptions& options)
    : scene_(std::move(scene)),
      instances_(std::move(instances)),
      camera_(std::move(camera)),
      renderer_(std::move(renderer)),
      view_(renderer_.create_view(options.view)) {
    renderer_.settings() = configured(renderer_.settings(), options);
    renderer_.prepare(scene_, view_);
    renderer_.wait();
    load_ms_ = options.since_start.milliseconds();
}

FrameSample Stage::draw(double time) {
    const Stopwatch stopwatch;
    const Camera camera = camera_.at(time);
    const double update_ms = stopwatch.milliseconds();
    renderer_.render(scene_, view_, camera, time);
    renderer_.wait();
    const double frame_ms = stopwatch.milliseconds();

    if (!first_frame_ms_) first_frame_ms_ = frame_ms;
    FrameStatistics statistics = view_.statistics();
    return {frame_ms, update_ms + statistics.cpu_ms, std::move(statistics)};
}

Report Stage::report(std::span<const Trial> trials) {
    return {.device = renderer_.device().name,
            .size = view_.size(),
            .settings = renderer_.settings(),
            .load_ms = load_ms_,
            .first_frame_ms = first_frame_ms_.value_or(0),
            .peak_resident_bytes = peak_resident_bytes(),
            .device_bytes = renderer_.device_memory(),
            .summary = summarize(trials)};
}

}  // namespace highvane::tools
