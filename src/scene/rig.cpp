#include "scene/rig.h"

#include <algorithm>
#include <map>

namespace highvane::scene {
namespace {

std::span<const float> weights_of(const Rig::RiggedPart& part, std::span<const float> all) {
    if (!part.first_weight || *part.first_weight >= all.size()) return part.own_weights;
    return all.subspan(*part.first_weight,
                       std::min(all.size() - *part.first_weight, part.extents.morph_reaches.size()));
}

/// How far morphing can move any vertex of a part.
float morph_slack(const Rig::RiggedPart& part, std::span<const float> weights) {
    float slack = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) slack += std::abs(weights[i]) * part.extents.morph_reaches[i];
    return slack;
}

Box widened(const Box& box, float slack) {
    return {box.min - slack, box.max + slack};
}

}  // namespace

MeshExtents::MeshExtents(const Mesh& mesh) {
    std::map<std::uint32_t, Box> joints;
    const std::size_t each = mesh.positions.empty() ? 0 : mesh.influences.size() / mesh.positions.size();
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::vec3 position = to_glm(mesh.positions[vertex]);
        box.add(position);
        const auto influences = std::span(mesh.influences).subspan(vertex * each, each);
        const auto counts = [](const Influence& influence) { return influence.weight > 0; };
        if (each > 0 && std::ranges::none_of(influences, counts)) joints[influences.front().joint].add(position);
        for (const Influence& influence : influences) {
            if (counts(influence)) joints[influence.joint].add(position);
        }
    }
    by_joint.assign(joints.begin(), joints.end());
    for (const MorphTarget& target : mesh.morph_targets) {
        float& reach = morph_reaches.emplace_back();
        for (const Vec3& delta : target.positions) reach = std::max(reach, length(to_glm(delta)));
    }
}

Rig::Rig(const State& state, const Model& model, SkeletonId skeleton,
         const std::function<MeshExtents(std::size_t)>& extents)
    : wanted_(state.skeletons[skeleton].joints.size()) {
    const auto bind = [&](JointIndex own) {
        const std::optional<JointIndex> joint = matching_joint(state, model, skeleton, own);
        if (joint) add_with_ancestors(wanted_, state.skeletons[skeleton], *joint);
        return joint;
    };
    // A mesh that was replaced may name joints that its skin lacks. Those stand still.
    std::vector<std::size_t> skin_starts(model.skins.size() + 1);
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const Rigging& rigging = model.parts[index].rigging;
        if (!rigging) continue;
        const RiggedPart& part = parts_.emplace_back(RiggedPart{index, extents(index)});
        if (!rigging.skin || part.extents.by_joint.empty()) continue;
        std::size_t& size = skin_starts[*rigging.skin + 1];
        size = std::max<std::size_t>(size, part.extents.by_joint.back().first + 1);
    }
    for (std::size_t skin = 1; skin < skin_starts.size(); ++skin) skin_starts[skin] += skin_starts[skin - 1];
    palette_.resize(skin_starts.back());

    for (RiggedPart& part : parts_) {
        const Part& source = model.parts[part.index];
        if (source.rigging.skin && !part.extents.by_joint.empty()) {
            const Skin& skin = model.skins[*source.rigging.skin];
            part.first_matrix = skin_starts[*source.rigging.skin];
            for (const auto& [joint, box] : part.extents.by_joint) {
                PaletteEntry& entry = palette_[*part.first_matrix + joint];
                if (joint < skin.size()) entry = {bind(skin[joint].joint), to_glm(skin[joint].inverse_bind)};
                entry.used = true;
            }
        } else {
            part.transform = to_glm(source.transform);
            if (source.rigging.joint) part.joint = bind(*source.rigging.joint);
        }
        part.first_weight = source.rigging.first_weight;
        if (skeleton == model.skeleton) continue;
        const std::span<const float> own = weights_of(part, state.skeletons[model.skeleton].weights);
        part.own_weights = std::vector(own.begin(), own.end());
        part.first_weight.reset();
    }

    RigPose rest;
    pose(state, {.skeleton = skeleton}, 0, rest);
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        RiggedPart& part = parts_[i];
        const glm::mat4& first = part.first_matrix
                                     ? rest.palette[*part.first_matrix + part.extents.by_joint.front().first]
                                     : rest.shapes[i].matrix;
        part.mirrored = determinant(glm::mat3(first)) < 0;
    }
}

void Rig::pose(const State& state, const Pose& pose, double time, RigPose& result) const {
    evaluate(state, pose, time, wanted_, result.posture);
    const std::vector<glm::mat4>& joints = result.posture.joints;
    result.palette.resize(palette_.size());
    for (std::size_t i = 0; i < palette_.size(); ++i) {
        const PaletteEntry& entry = palette_[i];
        if (entry.used) result.palette[i] = entry.joint ? joints[*entry.joint] * entry.inverse_bind : glm::mat4(1);
    }

    result.shapes.clear();
    for (const RiggedPart& part : parts_) {
        PosedShape& shape = result.shapes.emplace_back(PosedShape{.weights = weights_of(part, result.posture.weights)});
        const float slack = morph_slack(part, shape.weights);
        if (!part.first_matrix) {
            shape.matrix = part.joint ? joints[*part.joint] * part.transform : part.transform;
            shape.box = widened(part.extents.box, slack);
            shape.stretch = stretch_of(glm::mat3(shape.matrix));
            continue;
        }
        // A skinned vertex is a mix of where its joints would each put it, so it stays within their boxes.
        shape.stretch = 0;
        for (const auto& [joint, box] : part.extents.by_joint) {
            const glm::mat4& matrix = result.palette[*part.first_matrix + joint];
            shape.box.add(transformed(widened(box, slack), matrix));
            shape.stretch = std::max(shape.stretch, stretch_of(glm::mat3(matrix)));
        }
    }
}

Box Rig::reach(const State& state, const Pose& pose) const {
    const Reach reach = reach_of(state, pose);
    Box all;
    const auto add = [&](std::optional<JointIndex> joint, const Box& box) {
        all.add(joint ? reach.joints[*joint].around(box) : box);
    };
    for (const RiggedPart& part : parts_) {
        if (part.extents.box.empty()) continue;
        const float slack = morph_slack(part, weights_of(part, reach.weights));
        if (!part.first_matrix) {
            add(part.joint, transformed(widened(part.extents.box, slack), part.transform));
            continue;
        }
        for (const auto& [joint, box] : part.extents.by_joint) {
            const PaletteEntry& entry = palette_[*part.first_matrix + joint];
            add(entry.joint, transformed(widened(box, slack), entry.joint ? entry.inverse_bind : glm::mat4(1)));
        }
    }
    return all;
}

std::optional<JointIndex> matching_joint(const State& state, const Model& model, SkeletonId skeleton,
                                         JointIndex joint) {
    if (skeleton == model.skeleton) return joint;
    const std::vector<Joint>& joints = state.skeletons[skeleton].joints;
    const auto found = std::ranges::find(joints, state.skeletons[model.skeleton].joints[joint].name, &Joint::name);
    return found != joints.end() ? std::optional(static_cast<JointIndex>(found - joints.begin())) : std::nullopt;
}

Pose pose_or_rest(const State& state, const Instance& instance) {
    if (instance.pose) return state.poses[instance.pose];
    return {.skeleton = instance.model ? state.models[instance.model].model.skeleton : SkeletonId{}};
}

}  // namespace highvane::scene
