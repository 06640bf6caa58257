// What a scene accepts of skeletons, clips and poses, and of the meshes and models that follow them.
#include "scene/checks.h"
#include "scene/limits.h"
#include "scene/state.h"

#include <algorithm>

namespace highvane::scene {
namespace {

/// A device holds a vertex's joint in 16 bits.
constexpr std::uint32_t max_skin_joints = 65536;

void check_joint(const JointTransform& joint) {
    check_each("translation", joint.translation, -largest);
    check_each("scale", joint.scale, -largest);
    check_rotation(joint.rotation);
}

void check_track(const Track& track) {
    const std::size_t needed = track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.channel > Channel::weight || track.interpolation > Interpolation::cubic)
        fail("its channel or interpolation is unknown");
    if (track.times.empty()) fail("it has no keys");
    if (track.values.size() != needed) fail("it has {} values, and its times need {}", track.values.size(), needed);
    for (const float time : track.times) check_range("a time", time, -largest);
    if (!std::ranges::is_sorted(track.times)) fail("its times fall");
    for (const Vec4& value : track.values) check_each("a value", value, -largest);
}

void check_index(std::string_view noun, std::size_t index, std::size_t count) {
    if (index >= count) fail("{} {} is past the last of {}", noun, index, count);
}

}  // namespace

void check_deformation(const Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    if (mesh.dynamic && (!mesh.influences.empty() || !mesh.morph_targets.empty())) {
        fail("mesh: a dynamic mesh cannot be skinned or morphed");
    }
    if (!mesh.influences.empty() && (vertices == 0 || mesh.influences.size() % vertices != 0)) {
        fail("mesh: its {} influences are not equally many for each of {} vertices", mesh.influences.size(), vertices);
    }
    for (const Influence& influence : mesh.influences) {
        check_range("mesh: an influence's joint", influence.joint, 0, max_skin_joints - 1);
        check_range("mesh: an influence's weight", influence.weight, -largest);
    }
    for (const MorphTarget& target : mesh.morph_targets) {
        for (const std::vector<Vec3>* deltas : {&target.positions, &target.normals, &target.tangents}) {
            if (!deltas->empty() && deltas->size() != vertices) {
                fail("mesh: a morph target has {} entries for {} vertices", deltas->size(), vertices);
            }
            for (const Vec3& delta : *deltas) check_each("mesh: a morph target's value", delta, -largest);
        }
    }
}

void check(const Skeleton& skeleton) {
    for (std::size_t index = 0; index < skeleton.joints.size(); ++index) {
        const Joint& joint = skeleton.joints[index];
        within([&] { return fmt::format("skeleton: joints[{}]", index); },
               [&] {
                   if (joint.parent && *joint.parent >= index)
                       fail("its parent, {}, must come before it", *joint.parent);
                   check_joint(joint.rest);
               });
    }
    for (const float weight : skeleton.weights) check_range("skeleton: a weight", weight, -largest);
}

void check(const Clip& clip) {
    for (std::size_t index = 0; index < clip.tracks.size(); ++index) {
        within([&] { return fmt::format("{}: tracks[{}]", named("clip", clip.name), index); },
               [&] { check_track(clip.tracks[index]); });
    }
}

void check(const Clip& clip, const Skeleton& skeleton) {
    within([&] { return named("clip", clip.name) + " is for another skeleton"; },
           [&] {
               for (const Track& track : clip.tracks) {
                   if (track.channel == Channel::weight) {
                       check_index("weight", track.target, skeleton.weights.size());
                   } else {
                       check_index("joint", track.target, skeleton.joints.size());
                   }
               }
           });
}

void check(const Playback& playback) {
    check_range("a clip's start", playback.start, -largest);
    check_range("a clip's offset", playback.offset, -largest);
    check_range("a clip's speed", playback.speed, -largest);
    check_range("a clip's fade", playback.fade);
}

void check(const Pose& pose, const State& state) {
    within([] { return std::string("pose"); },
           [&] {
               const Skeleton& skeleton = state.skeletons[pose.skeleton];
               if (!pose.joints.empty() && pose.joints.size() != skeleton.joints.size()) {
                   fail("it has {} joints, and its skeleton {}", pose.joints.size(), skeleton.joints.size());
               }
               if (!pose.weights.empty() && pose.weights.size() != skeleton.weights.size()) {
                   fail("it has {} weights, and its skeleton {}", pose.weights.size(), skeleton.weights.size());
               }
               for (const JointTransform& joint : pose.joints) check_joint(joint);
               for (const float weight : pose.weights) check_range("a weight", weight, -largest);
               for (const Playback& playback : pose.clips) {
                   check(playback);
                   check(state.clips[playback.clip].clip, skeleton);
               }
           });
}

void check(std::span<const Skin> skins, const Skeleton* skeleton, const Space& space) {
    for (std::size_t index = 0; index < skins.size(); ++index) {
        within([&] { return fmt::format("skins[{}]", index); },
               [&] {
                   for (const SkinJoint& joint : skins[index]) {
                       check_index("joint", joint.joint, skeleton != nullptr ? skeleton->joints.size() : 0);
                       check(joint.inverse_bind, space);
                   }
               });
    }
}

void check(const Rigging& rigging, const Mesh& mesh, std::span<const Skin> skins, const Skeleton* skeleton) {
    if (!rigging) return;
    if (mesh.dynamic) fail("a dynamic mesh cannot be rigged; attach an instance of it to the joint");
    if (skeleton == nullptr) fail("it is rigged, and the model has no skeleton");
    if (rigging.joint) check_index("joint", *rigging.joint, skeleton->joints.size());
    if (rigging.first_weight && !mesh.morph_targets.empty()) {
        check_index("weight", *rigging.first_weight + mesh.morph_targets.size() - 1, skeleton->weights.size());
    }
    if (!rigging.skin) return;
    check_index("skin", *rigging.skin, skins.size());
    for (const Influence& influence : mesh.influences) {
        if (influence.weight > 0) check_index("the skin's joint", influence.joint, skins[*rigging.skin].size());
    }
}

}  // namespace highvane::scene
