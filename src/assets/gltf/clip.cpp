#include "assets/gltf/clip.h"

namespace highvane::files {
namespace {

std::vector<float> read_times(const Json& reference, const Accessor& accessor) {
    std::vector<float> times = accessor.floats<float>({.count = accessor.count});
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (!std::isfinite(times[i])) reference.fail("the time of key {} is NaN or infinite", i);
        if (i > 0 && times[i] < times[i - 1]) {
            reference.fail("the time of key {}, {}, is before that of the key before it", i, times[i]);
        }
    }
    return times;
}

/// Adds `count` tracks like `track` to `clip`, for targets from its own on. Their values take turns in the output.
void read_sampler(const Json& sampler, Track track, std::size_t count, Clip& clip, Document& document) {
    sampler["interpolation"].read(
        track.interpolation,
        {{"STEP", Interpolation::step}, {"LINEAR", Interpolation::linear}, {"CUBICSPLINE", Interpolation::cubic}});
    const Json input = sampler.at("input");
    const Json output = sampler.at("output");
    const Accessor& times = document.accessor(input);
    const Accessor& values = document.accessor(output);
    const std::size_t vector_width = track.channel == Channel::rotation ? 4 : 3;
    const std::size_t width = track.channel == Channel::weight ? 1 : vector_width;
    times.expect_width(input, 1, 1);
    values.expect_width(output, width, width);
    if (times.count == 0) input.fail("it has no keys");
    const std::size_t per_key = track.interpolation == Interpolation::cubic ? 3 : 1;
    if (values.count != times.count * per_key * count) {
        output.fail("it has {} values, and {} keys need {}", values.count, times.count, times.count * per_key * count);
    }
    document.loader().spend(sampler,
                            count * (sizeof(Track) + times.count * sizeof(float)) + values.count * sizeof(Vec4));

    track.times = read_times(input, times);
    Selection selection{.count = times.count * per_key};
    selection.listed.resize(selection.count);
    for (std::size_t turn = 0; turn < count; ++turn, ++track.target) {
        for (std::size_t i = 0; i < selection.count; ++i) {
            selection.listed[i] = static_cast<std::uint32_t>(i * count + turn);
        }
        Track& added = clip.tracks.emplace_back(track);
        added.values = values.floats<Vec4>(selection);
        for (std::size_t i = 0; i < selection.count; ++i) {
            Vec4& value = added.values[i];
            if (!is_finite(to_glm(value))) output.fail("value {} is NaN or infinite", selection[i]);
            // As in a node, a rotation of all zeros is one that the exporter did not set.
            const bool is_tangent = i % per_key != per_key / 2;
            if (track.channel == Channel::rotation && !is_tangent && value == Vec4{}) value.w = 1;
        }
    }
}

}  // namespace

Clip read_clip(const Json& animation, const Rig& rig, Document& document) {
    const Table nodes = document.table("nodes");
    const Table samplers(animation, "samplers");
    Clip clip;
    for (const Json json : animation["channels"].items()) {
        const std::optional<Channel> channel = channel_of(json["target"]);
        if (!channel) continue;
        const std::size_t node = nodes.index(json["target"]["node"]);
        const Json sampler = samplers[json.at("sampler")];
        if (channel == Channel::weight) {
            const auto [first, count] = rig.weights(node);
            if (count > 0) read_sampler(sampler, {.channel = *channel, .target = first}, count, clip, document);
        } else if (const std::optional<JointIndex> joint = rig.joint(node)) {
            read_sampler(sampler, {.channel = *channel, .target = *joint}, 1, clip, document);
        }
    }
    return clip;
}

}  // namespace highvane::files
