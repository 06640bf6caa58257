// Adding, editing and removing instances, one at a time or in bulk. Each call checks everything first.
#include <highvane/scene.h>

#include "scene/bulk.h"
#include "scene/checks.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"
#include "scene/rig.h"
#include "scene/rollback.h"

#include <algorithm>
#include <atomic>

namespace highvane {
namespace {

using scene::check_counts, scene::in_shares;

void check_pose_fits(const Instance& instance, const scene::State& state) {
    const SkeletonId skeleton = state.poses[instance.pose].skeleton;
    if (!instance.model) return;
    const Model& model = state.models[instance.model].model;
    if (skeleton == model.skeleton) return;
    const auto require = [&](JointIndex joint) {
        if (scene::matching_joint(state, model, skeleton, joint)) return;
        fail(R"(its pose's skeleton has no joint "{}", which its model needs)",
             state.skeletons[model.skeleton].joints[joint].name);
    };
    for (const Skin& skin : model.skins) std::ranges::for_each(skin, require, &SkinJoint::joint);
    for (const Part& part : model.parts) {
        if (part.rigging.joint) require(*part.rigging.joint);
    }
}

std::uint32_t height_of(const scene::State& state, std::uint32_t slot) {
    std::uint32_t below = 0;
    scene::for_each_link(state.children, slot,
                         [&](std::uint32_t child) { below = std::max(below, height_of(state, child)); });
    return below + 1;
}

/// `id` is empty for an instance that is yet to be added.
void check_family(InstanceId id, const Instance& instance, const scene::State& state) {
    if (id && instance.mobility == Mobility::moving && state.instances[id].mobility == Mobility::fixed) {
        scene::for_each_link(state.children, id.index, [&](std::uint32_t slot) {
            if (state.instances[state.instances.id_at(slot)].mobility == Mobility::moving) return;
            fail("it cannot become a moving instance while its child {} is a fixed one", slot);
        });
    }
    if (!instance.parent) return scene::check_parent(instance, std::nullopt);
    const Instance& parent = state.instances[instance.parent];
    const SkeletonId skeleton = scene::skeleton_of(state, parent);
    std::uint32_t depth = id && state.instances[id].parent != instance.parent ? height_of(state, id.index) : 1;
    for (InstanceId above = instance.parent; above; above = state.instances[above].parent, ++depth) {
        if (above == id) fail("its parent, instance {}, is itself or lies below it", instance.parent.index);
    }
    scene::check_parent(instance, {{parent.mobility, skeleton ? state.skeletons[skeleton].joints.size() : 0, depth}});
}

void check_in_scene(InstanceId id, const Instance& instance, const scene::State& state) {
    scene::check(instance, instance.model ? state.models[instance.model].model.parts.size() : 0, state);
    scene::within([&] { return scene::named("instance", instance.name); },
                  [&] {
                      if (instance.pose) check_pose_fits(instance, state);
                      check_family(id, instance, state);
                      scene::check_cells(instance.cells, state);
                  });
}

}  // namespace

void scene::State::remove(std::span<const InstanceId> ids) {
    for (const InstanceId id : ids) {
        for (auto link = carried_lights.lower_bound({id.index, 0});
             link != carried_lights.end() && link->first == id.index;)
            remove(lights.id_at((link++)->second));
        count_uses(instances[id], -1);
        relink(children, id.index, instances[id].parent, {});
    }
    for (const InstanceId id : ids) instances.remove(id);
}

InstanceId Scene::add_instance(Instance instance) {
    check_in_scene({}, instance, *state_);
    return scene::all_or_nothing(*this, *state_, [&] { return state_->add_instance(std::move(instance)); });
}

std::vector<InstanceId> Scene::add_instances(std::span<const Instance> instances) {
    for (const Instance& instance : instances) check_in_scene({}, instance, *state_);
    std::vector<InstanceId> ids;
    ids.reserve(instances.size());
    scene::all_or_nothing(*this, *state_, [&] {
        for (const Instance& instance : instances) ids.push_back(state_->add_instance(instance));
    });
    return ids;
}

void Scene::set_instance(InstanceId id, Instance instance) {
    state_->instances.check(id);
    check_in_scene(id, instance, *state_);
    state_->fixed_moves.make_room_for(id.index + 1);
    scene::relink(state_->children, id.index, state_->instances[id].parent, instance.parent);
    Instance& stored = state_->instances.edit(id);
    if (instance.mobility == Mobility::fixed && stored.transform != instance.transform)
        state_->fixed_moves.touch(id.index);
    state_->replace(stored, std::move(instance));
}

void Scene::set_parent(InstanceId id, InstanceId parent, std::optional<JointIndex> joint) {
    Instance changed = instance(id);
    changed.parent = parent;
    changed.joint = joint;
    set_instance(id, std::move(changed));
}

void Scene::set_transform(InstanceId id, const Transform& transform) {
    set_transforms({&id, 1}, {&transform, 1});
}

void Scene::set_transforms(std::span<const InstanceId> ids, std::span<const Transform> transforms) {
    check_counts(ids.size(), transforms.size());
    std::atomic<bool> independent = true;
    in_shares(ids.size(), [&](std::size_t i) {
        const bool moving = state_->instances[ids[i]].mobility == Mobility::moving;
        if (!moving || (i > 0 && ids[i - 1].index >= ids[i].index)) independent.store(false, std::memory_order_relaxed);
        if (scene::is_plainly_sound(transforms[i], state_->space)) return;
        scene::within([&] { return fmt::format("instance {}", ids[i].index); },
                      [&] { scene::check(transforms[i], state_->space); });
    });
    state_->moves.make_room_for(state_->instances.slot_count());
    if (!independent) state_->fixed_moves.make_room_for(state_->instances.slot_count());
    // Threads can share the work only if no instance is named twice, which rising slots prove.
    if (independent)
        in_shares(ids.size(), [&](std::size_t i) { state_->instances.unlogged(ids[i]).transform = transforms[i]; });
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (independent) {
            state_->moves.touch(ids[i].index);
        } else if (Instance& stored = state_->instances.unlogged(ids[i]); stored.mobility == Mobility::moving) {
            stored.transform = transforms[i];
            state_->moves.touch(ids[i].index);
        } else if (stored.transform != transforms[i]) {
            state_->instances.edit(ids[i]).transform = transforms[i];
            state_->fixed_moves.touch(ids[i].index);
        }
    }
}

void Scene::set_visible(InstanceId id, bool visible) {
    set_visible({&id, 1}, visible);
}

void Scene::set_visible(std::span<const InstanceId> ids, bool visible) {
    for (const InstanceId id : ids) state_->instances.check(id);
    for (const InstanceId id : ids) {
        if (instance(id).visible != visible) state_->instances.edit(id).visible = visible;
    }
}

void Scene::set_tints(std::span<const InstanceId> ids, std::span<const Vec4> tints) {
    check_counts(ids.size(), tints.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        state_->instances.check(ids[i]);
        scene::check_each("tint", tints[i]);
        scene::check_range("opacity", tints[i].w, 0, 1);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Instance& stored = state_->instances.edit(ids[i]);
        stored.tint = {tints[i].x, tints[i].y, tints[i].z};
        stored.opacity = tints[i].w;
    }
}

const Instance& Scene::instance(InstanceId id) const {
    return state_->instances[id];
}

Transform Scene::world_transform(InstanceId id, double time) const {
    scene::check_range("the time", time, -scene::largest);
    return from_glm(scene::world_matrix(*state_, instance(id), time));
}

void Scene::remove(InstanceId id) {
    remove({&id, 1});
}

void Scene::remove(std::span<const InstanceId> ids) {
    state_->remove(scene::checked_for_removal(state_->instances, state_->children, ids));
}

}  // namespace highvane
