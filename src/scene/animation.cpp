// Adding, editing and removing skeletons, clips and poses.
#include <highvane/scene.h>

#include "scene/checks.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace highvane {
namespace {

[[noreturn]] void fail_unknown(std::string_view owner, std::string_view noun, std::string_view name,
                               const std::vector<std::string>& known) {
    if (known.empty()) fail(R"({} has no {} "{}", nor any other)", owner, noun, name);
    fail(R"({} has no {} "{}"; it has "{}")", owner, noun, name, fmt::join(known, R"(", ")"));
}

}  // namespace

SkeletonId Scene::add_skeleton(Skeleton skeleton) {
    scene::check(skeleton);
    return state_->skeletons.add(std::move(skeleton));
}

void Scene::set_skeleton(SkeletonId id, Skeleton skeleton) {
    scene::check(skeleton);
    const Skeleton& old = state_->skeletons[id];
    if (state_->skeletons.in_use(id) &&
        (skeleton.joints.size() != old.joints.size() || skeleton.weights.size() != old.weights.size())) {
        fail("skeleton {} is in use, so it must keep its {} joints and {} weights", id.index, old.joints.size(),
             old.weights.size());
    }
    state_->skeletons.edit(id) = std::move(skeleton);
}

const Skeleton& Scene::skeleton(SkeletonId id) const {
    return state_->skeletons[id];
}

void Scene::remove(SkeletonId id) {
    state_->skeletons.remove(id);
}

JointIndex Scene::find_joint(SkeletonId id, std::string_view name) const {
    std::vector<std::string> known;
    for (const Joint& joint : skeleton(id).joints) {
        if (joint.name == name) return static_cast<JointIndex>(known.size());
        known.push_back(joint.name);
    }
    fail_unknown("the skeleton", "joint", name, known);
}

ClipId Scene::add_clip(Clip clip) {
    scene::check(clip);
    return state_->clips.add(scene::StoredClip(std::move(clip)));
}

void Scene::set_clip(ClipId id, Clip clip) {
    scene::check(clip);
    state_->clips.edit(id) = scene::StoredClip(std::move(clip));
}

const Clip& Scene::clip(ClipId id) const {
    return state_->clips[id].clip;
}

void Scene::remove(ClipId id) {
    state_->clips.remove(id);
}

ClipId Scene::find_clip(ModelId id, std::string_view name) const {
    const std::vector<ClipId>& clips = model(id).clips;
    const auto name_of = [&](ClipId each) -> const std::string& { return clip(each).name; };
    if (const auto found = std::ranges::find(clips, name, name_of); found != clips.end()) return *found;
    std::vector<std::string> known(clips.size());
    std::ranges::transform(clips, known.begin(), name_of);
    fail_unknown(scene::named("model", model(id).name), "clip", name, known);
}

PoseId Scene::add_pose(Pose pose) {
    scene::check(pose, *state_);
    return state_->add(state_->poses, std::move(pose));
}

void Scene::set_pose(PoseId id, Pose pose) {
    scene::check(pose, *state_);
    if (pose.skeleton != state_->poses[id].skeleton) fail("pose {} cannot change its skeleton; add another", id.index);
    state_->replace(state_->poses.edit(id), std::move(pose));
}

void Scene::play(PoseId id, const Playback& playback) {
    Pose next = pose(id);
    // Whatever lies under a clip that has fully taken over by then will not show again.
    const auto covers = [&](const Playback& each) { return each.start + each.fade <= playback.start; };
    const auto last_cover = std::find_if(next.clips.rbegin(), next.clips.rend(), covers);
    if (last_cover != next.clips.rend()) next.clips.erase(next.clips.begin(), last_cover.base() - 1);
    next.clips.push_back(playback);
    set_pose(id, std::move(next));
}

const Pose& Scene::pose(PoseId id) const {
    return state_->poses[id];
}

void Scene::remove(PoseId id) {
    state_->count_uses(state_->poses.remove(id), -1);
}

Transform Scene::joint_transform(InstanceId id, JointIndex joint, double time) const {
    const SkeletonId moved_by = scene::skeleton_of(*state_, instance(id));
    const std::size_t joints = moved_by ? skeleton(moved_by).joints.size() : 0;
    if (joint >= joints) fail("instance {}: joint {} is past the last of {}", id.index, joint, joints);
    return from_glm(to_glm(world_transform(id, time)) * scene::joint_matrix(*state_, instance(id), joint, time));
}

}  // namespace highvane
