// Adding, editing and removing materials, models and light. Each edit checks everything first, and only then
// changes anything.
#include <highvane/scene.h>

#include "scene/checks.h"
#include "scene/state.h"

#include <ranges>

namespace highvane {
namespace scene {

void State::count_uses(const Material& material, int change) {
    for (const Map& map : material.maps) {
        if (map.texture) textures.count_users(map.texture, change);
    }
}

void State::count_uses(const Pose& pose, int change) {
    skeletons.count_users(pose.skeleton, change);
    for (const Playback& playback : pose.clips) clips.count_users(playback.clip, change);
}

void State::count_uses(const Model& model, int change) {
    if (model.skeleton) skeletons.count_users(model.skeleton, change);
    for (const ClipId clip : model.clips) clips.count_users(clip, change);
    for (const Part& part : model.parts) {
        meshes.count_users(part.mesh, change);
        materials.count_users(part.material, change);
    }
}

void State::count_uses(const Instance& instance, int change) {
    if (instance.model) models.count_users(instance.model, change);
    if (instance.pose) poses.count_users(instance.pose, change);
    if (instance.parent) instances.count_users(instance.parent, change);
    count_uses(instance.cells, change);
    for (const MaterialOverride& replacement : instance.materials) materials.count_users(replacement.material, change);
}

InstanceId State::add_instance(Instance instance) {
    const InstanceId parent = instance.parent;
    const InstanceId id = add(instances, std::move(instance));
    relink(children, id.index, {}, parent);
    return id;
}

MaterialId material_of(const Instance& instance, const Model& model, std::size_t part) {
    for (const MaterialOverride& replacement : instance.materials | std::views::reverse) {
        if (replacement.part == part) return replacement.material;
    }
    return model.parts[part].material;
}

}  // namespace scene

Scene::Scene(const Space& space) : state_(std::make_shared<scene::State>()) {
    scene::check(space);
    state_->space = space;
}

const Space& Scene::space() const {
    return state_->space;
}

MaterialId Scene::add_material(Material material) {
    scene::check(material, *state_);
    return state_->add(state_->materials, std::move(material));
}

void Scene::set_material(MaterialId id, Material material) {
    scene::check(material, *state_);
    state_->replace(state_->materials.edit(id), std::move(material));
}

const Material& Scene::material(MaterialId id) const {
    return state_->materials[id];
}

void Scene::remove(MaterialId id) {
    state_->count_uses(state_->materials.remove(id), -1);
}

ModelId Scene::add_model(Model model) {
    scene::check(model, *state_);
    return state_->add(state_->models, scene::StoredModel{std::move(model)});
}

ModelId Scene::add_model(MeshId mesh, MaterialId material) {
    return add_model(Model{.parts = {{.mesh = mesh, .material = material}}});
}

void Scene::set_model(ModelId id, Model model) {
    scene::check(model, *state_);
    state_->replace(state_->models.edit(id).model, std::move(model));
}

const Model& Scene::model(ModelId id) const {
    return state_->models[id].model;
}

void Scene::remove(ModelId id) {
    const scene::StoredModel removed = state_->models.remove(id);
    state_->count_uses(removed.model, -1);
    scene::remove_unused(*this, state_->meshes, removed.meshes);
    scene::remove_unused(*this, state_->materials, removed.materials);
    scene::remove_unused(*this, state_->textures, removed.textures);
    scene::remove_unused(*this, state_->skeletons, removed.skeletons);
    scene::remove_unused(*this, state_->clips, removed.clips);
    state_->ready.forget_unused();
}

void Scene::set_lighting(Lighting lighting) {
    scene::check(lighting);
    state_->lighting = std::move(lighting);
}

const Lighting& Scene::lighting() const {
    return state_->lighting;
}

}  // namespace highvane
