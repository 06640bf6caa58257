#include "scene/hierarchy.h"

#include "scene/rig.h"

#include <algorithm>

namespace highvane::scene {
namespace {

glm::dmat4 keyed_matrix(const Instance& instance, double time) {
    const std::vector<TransformKey>& keys = instance.keys;
    if (const double period = keys.back().time; period > 0) time -= std::floor(time / period) * period;
    const auto next = std::ranges::upper_bound(keys, time, {}, &TransformKey::time);
    const TransformKey& from = next == keys.begin() ? *next : *(next - 1);
    const TransformKey& to = next == keys.end() ? from : *next;
    const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;

    const auto turn = [](const Quaternion& q) { return unit_rotation({q.x, q.y, q.z, q.w}); };
    const glm::vec4 rotation = turn_towards(turn(from.rotation), turn(to.rotation), static_cast<float>(share));
    return to_glm(Transform{from_glm(mix(to_glm(from.position), to_glm(to.position), share)),
                            {rotation.x, rotation.y, rotation.z, rotation.w},
                            from_glm(mix(to_glm(from.scale), to_glm(to.scale), static_cast<float>(share))),
                            instance.transform.basis});
}

}  // namespace

Inherited inherited(const State& state, const Instance& instance) {
    Inherited result =
        instance.parent ? inherited(state, state.instances[instance.parent]) : Inherited{.layer = instance.draw_layer};
    result.opacity *= instance.visible ? instance.opacity : 0;
    result.timed = result.timed || instance.joint || !instance.keys.empty();
    return result;
}

glm::dmat4 world_matrix(const State& state, const Instance& instance, double time) {
    const glm::dmat4 local = instance.keys.empty() ? to_glm(instance.transform) : keyed_matrix(instance, time);
    if (!instance.parent) return local;
    const Instance& parent = state.instances[instance.parent];
    const glm::dmat4 above = world_matrix(state, parent, time);
    return instance.joint ? above * joint_matrix(state, parent, *instance.joint, time) * local : above * local;
}

glm::dmat4 joint_matrix(const State& state, const Instance& instance, JointIndex joint, double time) {
    const Pose pose = pose_or_rest(state, instance);
    if (!pose.skeleton || joint >= state.skeletons[pose.skeleton].joints.size()) return glm::dmat4(1);
    JointSet chain;
    add_with_ancestors(chain, state.skeletons[pose.skeleton], joint);
    Posture posture;
    evaluate(state, pose, time, chain, posture);
    const glm::dmat4 root = instance.model ? to_glm(state.models[instance.model].model.root) : glm::dmat4(1);
    return root * glm::dmat4(posture.joints[joint]) * (determinant(root) != 0 ? inverse(root) : glm::dmat4(1));
}

void add_descendants(const State& state, std::vector<std::uint32_t>& slots) {
    if (state.children.empty()) return;
    std::vector<bool> listed;
    const auto list = [&](std::uint32_t slot) {
        if (slot >= listed.size()) listed.resize(2 * std::size_t{slot} + 1);
        if (listed[slot]) return false;
        listed[slot] = true;
        return true;
    };
    std::ranges::for_each(slots, list);
    for (std::size_t next = 0; next < slots.size(); ++next) {
        const InstanceId id = state.instances.id_at(slots[next]);
        if (!id || !state.instances.in_use(id)) continue;
        for_each_link(state.children, id.index, [&](std::uint32_t child) {
            if (list(child)) slots.push_back(child);
        });
    }
}

SkeletonId skeleton_of(const State& state, const Instance& instance) {
    if (instance.pose) return state.poses[instance.pose].skeleton;
    return instance.model ? state.models[instance.model].model.skeleton : SkeletonId{};
}

}  // namespace highvane::scene
