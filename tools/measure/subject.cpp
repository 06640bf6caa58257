#include "measure/subject.h"

#include <highvane/error.h>

#include <algorithm>

namespace highvane::tools {
namespace {

double longest_motion(const World& world) {
    double longest = 0;
    for (const WorldInstance& each : world.instances) {
        if (!each.instance.keys.empty()) longest = std::max(longest, each.instance.keys.back().time);
        if (each.animation)
            longest = std::max(longest, length_of(world.models[each.model].clips[each.animation->clip]));
    }
    return longest;
}

}  // namespace

std::vector<InstanceId> instances_now(const Subject& subject) {
    std::vector<InstanceId> all = subject.instances;
    for (const RegionId region : subject.streamer.regions())
        std::ranges::copy(subject.scene.region_instances(region), std::back_inserter(all));
    return all;
}

Position eye_of(const Camera& camera) {
    return camera.view ? camera.ray_through({1, 1}, {2, 2}).origin : camera.position;
}

double length_of(const Clip& clip) {
    double length = 0;
    for (const Track& track : clip.tracks) length = std::max<double>(length, track.times.back());
    return length;
}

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

std::vector<InstanceId> add_input(Scene& scene, World world, const std::string& name, const Warn& warn,
                                  const Progress& preparing, const Cache& cache) {
    for (const std::string& warning : world.warnings) warn(warning);
    try {
        return preparing ? scene.add_world(PreparedWorld(std::move(world), preparing, cache))
                         : scene.add_world(std::move(world));
    } catch (const Error& error) {
        throw Error(name + ": " + error.what(), error.kind());
    }
}

Subject load_subject(const InputOptions& input, const CameraOptions& options, Size size, const Warn& warn,
                     const Progress& preparing) {
    World world = load_input(input);
    std::optional<CameraPath> camera = find_camera(world.cameras, options);
    Subject subject{.cameras = world.cameras,
                    .motion = longest_motion(world),
                    .streamer = Streamer(world.streamed, input.load.cache)};
    const std::optional<Position> first_streamed =
        world.streamed.empty() ? std::nullopt : std::optional(world.streamed.front().position);
    subject.instances = add_input(subject.scene, std::move(world), input.name, warn, preparing, input.load.cache);
    if (first_streamed) {
        subject.streamer.settle(
            subject.scene, camera ? eye_of(adjusted(*camera, options).at(0)) : options.eye.value_or(*first_streamed));
        std::ranges::for_each(subject.streamer.take_warnings(), warn);
    }
    if (!camera) camera = framing_camera(bounds_during(subject.scene, subject.motion), size, options);
    subject.camera = adjusted(*camera, options);
    return subject;
}

}  // namespace highvane::tools
