// Skeletons, the clips that move them, and poses. A pose says which clips play and since when, so it follows from the
// frame's time alone and needs no update while they play.
//
//     const auto pose = scene.add_pose({.skeleton = scene.model(knight).skeleton});
//     scene.add_instance({.model = knight, .pose = pose});
//     scene.play(pose, {.clip = scene.find_clip(knight, "Walk"), .start = now, .fade = 0.2F});
#pragma once

#include <highvane/handle.h>
#include <highvane/math.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

/// A joint's place in its skeleton.
using JointIndex = std::uint32_t;

/// From a joint to its parent: scale, then rotation, then translation.
struct JointTransform {
    Vec3 translation{};
    Quaternion rotation{};
    Vec3 scale{1, 1, 1};
    bool operator==(const JointTransform&) const = default;
};

struct Joint {
    std::string name{};
    std::optional<JointIndex> parent{};  ///< An earlier joint.
    JointTransform rest{};
};

/// All that can be animated in a model.
struct Skeleton {
    std::vector<Joint> joints{};
    std::vector<float> weights{};  ///< Of morph targets, at rest.
};

enum class Channel : std::uint8_t { translation, rotation, scale, weight };
enum class Interpolation : std::uint8_t { step, linear, cubic };

/// One value over time. It holds its first key before that, and its last one after.
struct Track {
    Channel channel = Channel::translation;
    std::uint32_t target = 0;  ///< A joint, or for `weight` one of the skeleton's weights.
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{};  ///< In seconds, and never falling.
    /// One for each time, or for `cubic` three: the tangent in, the value and the tangent out, as in glTF.
    /// A weight is in `x`.
    std::vector<Vec4> values{};
};

/// It lasts from 0 to its last key.
struct Clip {
    std::string name{};
    std::vector<Track> tracks{};
};

struct Playback {
    ClipId clip{};
    double start = 0;  ///< The frame time at which it begins.
    float speed = 1;
    bool loop = true;   ///< Otherwise it holds its ends.
    float fade = 0;     ///< The seconds after `start` over which it takes over from what played before.
    double offset = 0;  ///< How far into the clip it is at `start`, in seconds.
};

/// Any number of instances can share one, such as a body and its clothes.
struct Pose {
    SkeletonId skeleton{};
    /// Each takes over from those before it. The first is there from the beginning of time, unless it has a fade.
    std::vector<Playback> clips{};
    /// The host's own values, in place of the skeleton's rest. Each is empty or as long as the skeleton's.
    /// Clips leave alone whatever they have no track for.
    std::vector<JointTransform> joints{};
    std::vector<float> weights{};
};

struct SkinJoint {
    JointIndex joint = 0;
    Transform inverse_bind{};  ///< From the mesh to the joint.
};

/// What the joint numbers in a mesh's influences stand for.
using Skin = std::vector<SkinJoint>;

}  // namespace highvane
