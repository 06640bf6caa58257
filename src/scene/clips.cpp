#include "scene/clips.h"

#include <algorithm>

namespace highvane::scene {
namespace {

/// A cubic piece stays within the control points of its Bezier form.
Box range_of(const Track& track) {
    Box range;
    const auto value = [&](std::size_t index) { return glm::vec3(to_glm(track.values[index])); };
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (track.interpolation != Interpolation::cubic) {
            range.add(value(key));
            continue;
        }
        const float before = key > 0 ? track.times[key] - track.times[key - 1] : 0;
        const float after = key + 1 < track.times.size() ? track.times[key + 1] - track.times[key] : 0;
        range.add(value(3 * key + 1));
        range.add(value(3 * key + 1) - value(3 * key) * before / 3.0F);
        range.add(value(3 * key + 1) + value(3 * key + 2) * after / 3.0F);
    }
    return range;
}

glm::vec4 between_keys(const Track& track, std::size_t key, float time) {
    const float span = track.times[key + 1] - track.times[key];
    const float t = (time - track.times[key]) / span;
    const auto value = [&](std::size_t index) { return to_glm(track.values[index]); };
    if (track.interpolation == Interpolation::linear) {
        if (track.channel != Channel::rotation) return mix(value(key), value(key + 1), t);
        return turn_towards(unit_rotation(value(key)), unit_rotation(value(key + 1)), t);
    }
    const glm::vec4 tangents = value(3 * key + 2) * (1 - t) - value(3 * key + 3) * t;
    const glm::vec4 curve =
        mix(value(3 * key + 1), value(3 * key + 4), t * t * (3 - 2 * t)) + tangents * (span * t * (1 - t));
    return track.channel == Channel::rotation ? unit_rotation(curve) : curve;
}

}  // namespace

StoredClip::StoredClip(Clip source) : clip(std::move(source)) {
    for (const Track& track : clip.tracks) {
        duration = std::max(duration, track.times.back());
        ranges.push_back(range_of(track));
    }
}

glm::vec4 sample(const Track& track, float time) {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    if (next > 0 && next < track.times.size() && track.interpolation != Interpolation::step) {
        return between_keys(track, next - 1, time);
    }
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    const glm::vec4 held = to_glm(track.values[track.interpolation == Interpolation::cubic ? 3 * key + 1 : key]);
    return track.channel == Channel::rotation ? unit_rotation(held) : held;
}

glm::vec4 turn_towards(glm::vec4 from, glm::vec4 to, float share) {
    // Within this a straight line is off by under a hundredth of a degree, and neighbouring keys mostly are.
    constexpr float nearly_equal = 0.995F;
    const float cosine = dot(from, to);
    if (cosine < 0) to = -to;
    if (std::abs(cosine) > nearly_equal) return normalize(mix(from, to, share));
    const float angle = std::acos(std::abs(cosine));
    return normalize(from * std::sin(angle * (1 - share)) + to * std::sin(angle * share));
}

glm::vec4 unit_rotation(glm::vec4 rotation) {
    const float squared = dot(rotation, rotation);
    if (std::abs(squared - 1) < 1e-6F) return rotation;
    return squared > 1e-30F ? rotation / std::sqrt(squared) : glm::vec4(0, 0, 0, 1);
}

}  // namespace highvane::scene
