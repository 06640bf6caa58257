// Adding, editing and removing single objects. Each edit checks everything first, and only then changes anything.
#include <highvane/scene.h>

#include "core/math.h"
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

void State::count_uses(const Model& model, int change) {
    for (const Part& part : model.parts) {
        meshes.count_users(part.mesh, change);
        materials.count_users(part.material, change);
    }
}

void State::count_uses(const Instance& instance, int change) {
    models.count_users(instance.model, change);
    for (const MaterialOverride& replacement : instance.materials) materials.count_users(replacement.material, change);
}

MaterialId material_of(const Instance& instance, const Model& model, std::size_t part) {
    for (const MaterialOverride& replacement : instance.materials | std::views::reverse) {
        if (replacement.part == part) return replacement.material;
    }
    return model.parts[part].material;
}

}  // namespace scene

namespace {

template <class T>
void replace(scene::State& state, T& stored, T value) {
    state.count_uses(value, 1);
    state.count_uses(stored, -1);
    stored = std::move(value);
}

scene::SharedMesh checked_and_shared(scene::State& state, Mesh mesh) {
    scene::check(mesh);
    return state.mesh_sharing.share(std::make_shared<const Mesh>(std::move(mesh)));
}

SharedImage checked_and_shared(scene::State& state, Image image) {
    scene::check_texture(image);
    return state.image_sharing.share(std::make_shared<const Image>(std::move(image)));
}

}  // namespace

Scene::Scene(const Space& space) : state_(std::make_shared<scene::State>()) {
    scene::check(space);
    state_->space = space;
}

const Space& Scene::space() const {
    return state_->space;
}

MeshId Scene::add_mesh(Mesh mesh) {
    return state_->meshes.add(checked_and_shared(*state_, std::move(mesh)));
}

void Scene::set_mesh(MeshId id, Mesh mesh) {
    auto shared = checked_and_shared(*state_, std::move(mesh));
    state_->meshes.edit(id) = std::move(shared);
}

const Mesh& Scene::mesh(MeshId id) const {
    return *state_->meshes[id];
}

void Scene::remove(MeshId id) {
    state_->meshes.remove(id);
}

TextureId Scene::add_texture(Image image) {
    return state_->textures.add(checked_and_shared(*state_, std::move(image)));
}

void Scene::set_texture(TextureId id, Image image) {
    auto shared = checked_and_shared(*state_, std::move(image));
    state_->textures.edit(id) = std::move(shared);
}

const Image& Scene::texture(TextureId id) const {
    return *state_->textures[id];
}

void Scene::remove(TextureId id) {
    state_->textures.remove(id);
}

MaterialId Scene::add_material(Material material) {
    scene::check(material, *state_);
    return state_->add(state_->materials, std::move(material));
}

void Scene::set_material(MaterialId id, Material material) {
    scene::check(material, *state_);
    replace(*state_, state_->materials.edit(id), std::move(material));
}

const Material& Scene::material(MaterialId id) const {
    return state_->materials[id];
}

void Scene::remove(MaterialId id) {
    state_->count_uses(state_->materials.remove(id), -1);
}

ModelId Scene::add_model(Model model) {
    scene::check(model, *state_);
    state_->count_uses(model, 1);
    return state_->models.add({std::move(model)});
}

ModelId Scene::add_model(MeshId mesh, MaterialId material) {
    return add_model(Model{.parts = {{.mesh = mesh, .material = material}}});
}

void Scene::set_model(ModelId id, Model model) {
    scene::check(model, *state_);
    replace(*state_, state_->models.edit(id).model, std::move(model));
}

const Model& Scene::model(ModelId id) const {
    return state_->models[id].model;
}

void Scene::remove(ModelId id) {
    const scene::StoredModel removed = state_->models.remove(id);
    state_->count_uses(removed.model, -1);
    const auto remove_unused = [&](const auto& pool, const auto& owned) {
        for (const auto each : owned) {
            if (pool.contains(each) && !pool.in_use(each)) this->remove(each);
        }
    };
    remove_unused(state_->meshes, removed.meshes);
    remove_unused(state_->materials, removed.materials);
    remove_unused(state_->textures, removed.textures);
}

InstanceId Scene::add_instance(Instance instance) {
    scene::check(instance, model(instance.model).parts.size(), *state_);
    return state_->add(state_->instances, std::move(instance));
}

void Scene::set_instance(InstanceId id, Instance instance) {
    scene::check(instance, model(instance.model).parts.size(), *state_);
    replace(*state_, state_->instances.edit(id), std::move(instance));
}

void Scene::set_transform(InstanceId id, const Transform& transform) {
    scene::within([&] { return fmt::format("instance {}", id.index); }, [&] { scene::check(transform, space()); });
    state_->instances.edit(id).transform = transform;
}

const Instance& Scene::instance(InstanceId id) const {
    return state_->instances[id];
}

void Scene::remove(InstanceId id) {
    state_->count_uses(state_->instances.remove(id), -1);
}

void Scene::set_lighting(Lighting lighting) {
    scene::check(lighting);
    state_->lighting = std::move(lighting);
}

const Lighting& Scene::lighting() const {
    return state_->lighting;
}

std::optional<Bounds> Scene::bounds() const {
    std::vector<Box> mesh_boxes;
    state_->meshes.for_each([&](MeshId id, const scene::SharedMesh& mesh) {
        Box& box = grown_to(mesh_boxes, id.index);
        for (const Vec3& position : mesh->positions) box.add(to_glm(position));
    });
    WorldBox all;
    state_->instances.for_each([&](InstanceId, const Instance& instance) {
        const glm::dmat4 to_world = to_glm(instance.transform);
        for (const Part& part : model(instance.model).parts) {
            const Box& box = mesh_boxes[part.mesh.index];
            if (!box.empty()) all.add(transformed(box, to_world * to_glm(part.transform)));
        }
    });
    if (all.empty()) return std::nullopt;
    return Bounds{from_glm(all.min), from_glm(all.max)};
}

}  // namespace highvane
