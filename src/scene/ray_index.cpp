#include "scene/ray_index.h"

#include "scene/hierarchy.h"

#include <algorithm>

namespace highvane::scene {

RayIndex::Shape& RayIndex::shape(const State& state, MeshId mesh) {
    auto found = shapes_.find(mesh.index);
    if (found == shapes_.end()) found = shapes_.emplace(mesh.index, Shape{MeshExtents(*state.meshes[mesh])}).first;
    return found->second;
}

const TriangleTree& RayIndex::triangles(const State& state, MeshId mesh) {
    std::optional<TriangleTree>& tree = shape(state, mesh).tree;
    return tree ? *tree : tree.emplace(Triangles{state.meshes[mesh]->positions, state.meshes[mesh]->indices});
}

const Rig& RayIndex::rig(const State& state, ModelId model, SkeletonId skeleton) {
    const Model& shown = state.models[model].model;
    const auto extents = [&](std::size_t part) { return shape(state, shown.parts[part].mesh).extents; };
    return rigs_.try_emplace({model, skeleton}, state, shown, skeleton, extents).first->second;
}

bool RayIndex::forget_changed(const State& state) {
    bool changed = false;
    // What was removed was no longer in use.
    for (const std::uint32_t slot : state.meshes.changes().read(cursors_.meshes))
        changed = (shapes_.erase(slot) > 0 && state.meshes.id_at(slot)) || changed;
    const std::vector<std::uint32_t> models = state.models.changes().read(cursors_.models);
    for (const std::uint32_t slot : models) changed = (models_.erase(slot) > 0 && state.models.id_at(slot)) || changed;
    if (changed || !models.empty()) rigs_.clear();
    return changed;
}

void RayIndex::update(const State& state, double time) {
    std::vector<std::uint32_t> slots = state.instances.changes().read(cursors_.instances);
    const auto add = [&](const auto& more) { slots.insert(slots.end(), more.begin(), more.end()); };
    add(state.moves.read(cursors_.moves));
    if (forget_changed(state))
        state.instances.for_each([&](InstanceId id, const Instance&) { slots.push_back(id.index); });

    const std::vector<std::uint32_t> vertices = state.reshaped.read(cursors_.vertices);
    for (const std::uint32_t slot : vertices) shapes_.erase(slot);
    const bool reskeletoned = !state.skeletons.changes().read(cursors_.skeletons).empty();
    if (reskeletoned || !vertices.empty()) rigs_.clear();
    const std::size_t reposed =
        state.clips.changes().read(cursors_.clips).size() + state.poses.changes().read(cursors_.poses).size();
    const bool reshapes = reskeletoned || reposed > 0 || !vertices.empty();
    if (reshapes) add(reshaped_);
    if (std::exchange(time_, time) != time || reshapes) add(timed_);
    if (slots.empty()) return;

    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    add_descendants(state, slots);
    // All leave before any arrives, so that none is searched for in a leaf that has swollen.
    for (const std::uint32_t slot : slots) {
        if (const auto key = std::exchange(grown_to(keys_, slot), {})) tree_.erase(*key);
    }
    for (const std::uint32_t slot : slots) place(state, slot, time);
    tree_.settle({leaves_, boxes_, [](const GroupNode&) {}});
}

void RayIndex::place(const State& state, std::uint32_t slot, double time) {
    constexpr double sorting_step_metres = 0.25;
    timed_.erase(slot);
    reshaped_.erase(slot);
    const InstanceId id = state.instances.id_at(slot);
    if (!id) return;
    const Instance& instance = state.instances[id];
    const auto [opacity, timed, layer] = inherited(state, instance);
    if (!instance.model || opacity == 0 || layer != DrawLayer::world || instance.casts_shadow == Casting::only) return;
    if (timed) timed_.insert(slot);
    models_.insert(instance.model.index);

    const Model& model = state.models[instance.model].model;
    const glm::dmat4 to_world = world_matrix(state, instance, time) * to_glm(model.root);
    WorldBox box;
    const auto add = [&](const Box& own, const glm::dmat4& matrix) {
        // With room for the rounding of its centre and extent.
        const glm::vec3 room = max(abs(own.min), abs(own.max)) * 1e-5F + 1e-20F;
        if (!own.empty()) box.add(transformed({own.min - room, own.max + room}, matrix));
    };
    for (const Part& part : model.parts) {
        if (!part.rigging) add(shape(state, part.mesh).extents.box, to_world * to_glm(part.transform));
        if (state.meshes[part.mesh]->dynamic) reshaped_.insert(slot);
    }
    if (model.skeleton) {
        const Pose pose = pose_or_rest(state, instance);
        add(rig(state, instance.model, pose.skeleton).reach(state, pose), to_world);
        reshaped_.insert(slot);
    }
    if (box.empty()) return;
    grown_to(boxes_, slot) = box;
    keys_[slot] = group_key(group_spot(box.center(), sorting_step_metres * state.space.units_per_metre), slot);
    tree_.insert({*keys_[slot], 0, slot});
}

}  // namespace highvane::scene
