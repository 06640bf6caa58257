#include "scene/poses.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace highvane::scene {
namespace {

void set_unplayed(const Skeleton& skeleton, const Pose& pose, Posture& posture) {
    posture.locals.resize(skeleton.joints.size());
    for (std::size_t joint = 0; joint < skeleton.joints.size(); ++joint) {
        const auto& [translation, turn, scale] = pose.joints.empty() ? skeleton.joints[joint].rest : pose.joints[joint];
        posture.locals[joint] = {to_glm(translation), unit_rotation({turn.x, turn.y, turn.z, turn.w}), to_glm(scale)};
    }
    posture.weights = pose.weights.empty() ? skeleton.weights : pose.weights;
}

/// A clip may have been edited since the pose was checked.
bool fits(const Track& track, const Posture& posture) {
    return track.target < (track.channel == Channel::weight ? posture.weights.size() : posture.locals.size());
}

void apply(const StoredClip& stored, const Playback& playback, double time, const JointSet& wanted, Posture& posture) {
    double played = playback.offset + (time - playback.start) * playback.speed;
    if (playback.loop && stored.duration > 0) played -= std::floor(played / stored.duration) * stored.duration;
    for (const Track& track : stored.clip.tracks) {
        if (!fits(track, posture) || (track.channel != Channel::weight && wanted[track.target] == 0)) continue;
        const glm::vec4 value = sample(track, static_cast<float>(played));
        switch (track.channel) {
            case Channel::translation: posture.locals[track.target].translation = value; break;
            case Channel::rotation: posture.locals[track.target].rotation = value; break;
            case Channel::scale: posture.locals[track.target].scale = value; break;
            case Channel::weight: posture.weights[track.target] = value.x; break;
        }
    }
}

float share_taken(const Pose& pose, std::size_t index, double time) {
    const Playback& playback = pose.clips[index];
    if (playback.fade > 0) return static_cast<float>(std::clamp((time - playback.start) / playback.fade, 0.0, 1.0));
    return index == 0 || time >= playback.start ? 1 : 0;
}

void fade_towards(Posture& posture, const Posture& target, float share) {
    for (std::size_t joint = 0; joint < posture.locals.size(); ++joint) {
        LocalJoint& from = posture.locals[joint];
        const LocalJoint& to = target.locals[joint];
        from = {mix(from.translation, to.translation, share), turn_towards(from.rotation, to.rotation, share),
                mix(from.scale, to.scale, share)};
    }
    for (std::size_t i = 0; i < posture.weights.size(); ++i)
        posture.weights[i] = glm::mix(posture.weights[i], target.weights[i], share);
}

glm::mat4 matrix_of(const LocalJoint& local) {
    const glm::vec4& turn = local.rotation;
    const glm::mat3 axes = mat3_cast(glm::quat(turn.w, turn.x, turn.y, turn.z));
    return {glm::vec4(axes[0] * local.scale.x, 0), glm::vec4(axes[1] * local.scale.y, 0),
            glm::vec4(axes[2] * local.scale.z, 0), glm::vec4(local.translation, 1)};
}

float largest_size(const glm::vec3& values) {
    return std::max({std::abs(values.x), std::abs(values.y), std::abs(values.z)});
}

/// What a joint does under any of a pose's clips, relative to its parent.
struct Freedom {
    Box translation;
    float scale = 0;
    bool swings = false;
};

JointReach reach_from(const JointReach& parent, LocalJoint local, const Freedom& freedom) {
    JointReach reach{parent.frame, parent.slack + length(freedom.translation.extent()) * parent.scale,
                     parent.scale * freedom.scale, parent.swings || freedom.swings};
    local.translation = freedom.translation.center();
    if (parent.swings) {
        reach.slack += length(local.translation) * parent.scale;
    } else {
        reach.frame *= matrix_of(local);
    }
    return reach;
}

}  // namespace

void add_with_ancestors(JointSet& set, const Skeleton& skeleton, JointIndex joint) {
    set.resize(skeleton.joints.size());
    for (std::optional at = joint; at && set[*at] == 0; at = skeleton.joints[*at].parent) set[*at] = 1;
}

void evaluate(const State& state, const Pose& pose, double time, const JointSet& wanted, Posture& posture) {
    const Skeleton& skeleton = state.skeletons[pose.skeleton];
    set_unplayed(skeleton, pose, posture);
    std::size_t fading = pose.clips.size();
    while (fading > 0 && share_taken(pose, fading - 1, time) < 1) --fading;
    if (fading > 0) apply(state.clips[pose.clips[fading - 1].clip], pose.clips[fading - 1], time, wanted, posture);
    for (; fading < pose.clips.size(); ++fading) {
        const float share = share_taken(pose, fading, time);
        if (share == 0) continue;
        Posture target;
        set_unplayed(skeleton, pose, target);
        apply(state.clips[pose.clips[fading].clip], pose.clips[fading], time, wanted, target);
        fade_towards(posture, target, share);
    }

    posture.joints.resize(skeleton.joints.size());
    for (std::size_t joint = 0; joint < skeleton.joints.size(); ++joint) {
        if (wanted[joint] == 0) continue;
        const std::optional<JointIndex> parent = skeleton.joints[joint].parent;
        const glm::mat4 local = matrix_of(posture.locals[joint]);
        posture.joints[joint] = parent ? posture.joints[*parent] * local : local;
    }
}

Box JointReach::around(const Box& box) const {
    const float swing = scale * length(max(abs(box.min), abs(box.max)));
    const Box held = swings ? Box{glm::vec3(frame[3]) - swing, glm::vec3(frame[3]) + swing} : transformed(box, frame);
    return {held.min - slack, held.max + slack};
}

Reach reach_of(const State& state, const Pose& pose) {
    const Skeleton& skeleton = state.skeletons[pose.skeleton];
    Posture unplayed;
    set_unplayed(skeleton, pose, unplayed);
    Reach reach;
    for (const float weight : unplayed.weights) reach.weights.push_back(std::abs(weight));
    std::vector<Freedom> freedoms;
    freedoms.reserve(unplayed.locals.size());
    for (const LocalJoint& local : unplayed.locals)
        freedoms.push_back({{local.translation, local.translation}, largest_size(local.scale)});

    for (const Playback& playback : pose.clips) {
        const StoredClip& stored = state.clips[playback.clip];
        for (std::size_t index = 0; index < stored.ranges.size(); ++index) {
            const Track& track = stored.clip.tracks[index];
            const Box& range = stored.ranges[index];
            const glm::vec3 sizes = max(abs(range.min), abs(range.max));
            if (!fits(track, unplayed)) continue;
            if (track.channel == Channel::weight) {
                reach.weights[track.target] = std::max(reach.weights[track.target], sizes.x);
                continue;
            }
            Freedom& freedom = freedoms[track.target];
            if (track.channel == Channel::translation) freedom.translation.add(range);
            if (track.channel == Channel::scale) freedom.scale = std::max(freedom.scale, largest_size(sizes));
            freedom.swings = freedom.swings || track.channel != Channel::translation;
        }
    }
    for (std::size_t joint = 0; joint < freedoms.size(); ++joint) {
        const std::optional<JointIndex> parent = skeleton.joints[joint].parent;
        reach.joints.push_back(
            reach_from(parent ? reach.joints[*parent] : JointReach{}, unplayed.locals[joint], freedoms[joint]));
    }
    return reach;
}

}  // namespace highvane::scene
