// What exists. A scene keeps its source data and a record of what changed, and needs no device.
//
//     highvane::Scene scene;
//     const auto house = scene.add_model(highvane::load_gltf("house.glb"));
//     const auto first = scene.add_instance({.model = house, .transform = {.position = {4, 0, 2}}});
//
// Equal meshes, textures and materials are stored once, but their handles stay distinct: editing one never changes
// its twin. Any number of renderers can draw one scene, and either may be destroyed first. One thread at a time may
// use a scene, and rendering it counts as a use.
//
// A bad value or a stale handle throws an Error and changes nothing. So does removing something that is still in use.
// References that a getter returns hold until the next edit.
#pragma once

#include <highvane/handle.h>
#include <highvane/image.h>
#include <highvane/instance.h>
#include <highvane/inventory.h>
#include <highvane/lighting.h>
#include <highvane/material.h>
#include <highvane/mesh.h>
#include <highvane/model.h>
#include <highvane/world.h>

#include <memory>
#include <optional>
#include <vector>

namespace highvane {

namespace scene {
struct State;
}

class Scene {
public:
    explicit Scene(const Space& space = {});
    Scene(Scene&&) noexcept = default;
    Scene& operator=(Scene&&) noexcept = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() = default;

    [[nodiscard]] const Space& space() const;

    /// Cheap: chunks and levels of detail are made on all cores when a renderer first meets the mesh.
    MeshId add_mesh(Mesh mesh);
    void set_mesh(MeshId id, Mesh mesh);
    [[nodiscard]] const Mesh& mesh(MeshId id) const;
    void remove(MeshId id);

    TextureId add_texture(Image image);
    void set_texture(TextureId id, Image image);
    [[nodiscard]] const Image& texture(TextureId id) const;
    void remove(TextureId id);

    MaterialId add_material(Material material);
    /// Costs an update of each instance that uses the material.
    void set_material(MaterialId id, Material material);
    [[nodiscard]] const Material& material(MaterialId id) const;
    void remove(MaterialId id);

    ModelId add_model(Model model);
    /// A model of one part.
    ModelId add_model(MeshId mesh, MaterialId material);
    /// Also adds the model's meshes, textures and materials. Removing the model removes them too, except for any
    /// that something else has come to use.
    ModelId add_model(ModelData data);
    /// Overrides of parts that the new model lacks have no effect.
    void set_model(ModelId id, Model model);
    [[nodiscard]] const Model& model(ModelId id) const;
    void remove(ModelId id);

    InstanceId add_instance(Instance instance);
    /// Costs one small upload in the next frame.
    void set_instance(InstanceId id, Instance instance);
    void set_transform(InstanceId id, const Transform& transform);
    [[nodiscard]] const Instance& instance(InstanceId id) const;
    void remove(InstanceId id);

    void set_lighting(Lighting lighting);
    [[nodiscard]] const Lighting& lighting() const;

    /// Adds a world's models and instances and takes its lighting, all converted to this scene's space.
    /// @returns the instances, in the world's order.
    std::vector<InstanceId> add_world(World world);

    /// The box around all instances, if there is any. Visits each of them.
    [[nodiscard]] std::optional<Bounds> bounds() const;
    /// Prepares every mesh, as a renderer would, to count its chunks and levels of detail.
    [[nodiscard]] Inventory inventory() const;

private:
    friend class Renderer;
    std::shared_ptr<scene::State> state_;
};

}  // namespace highvane
