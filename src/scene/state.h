// What a Scene holds. Renderers read it, each through its own cursors into the pools' changes.
#pragma once

#include <highvane/scene.h>

#include "scene/pool.h"
#include "scene/sharing.h"

#include <vector>

namespace highvane::scene {

struct StoredModel {
    Model model;
    /// What came with its ModelData, and goes with it.
    std::vector<MeshId> meshes{};
    std::vector<MaterialId> materials{};
    std::vector<TextureId> textures{};
};

struct State {
    Space space;
    Pool<SharedMesh, MeshId> meshes{"mesh"};
    Pool<SharedImage, TextureId> textures{"texture"};
    Pool<Material, MaterialId> materials{"material"};
    Pool<StoredModel, ModelId> models{"model"};
    Pool<Instance, InstanceId> instances{"instance"};
    Lighting lighting{};
    Sharing<Mesh> mesh_sharing{};
    Sharing<Image> image_sharing{};

    /// Adds `change` to the user count of each thing that the argument refers to.
    void count_uses(const Material& material, int change);
    void count_uses(const Model& model, int change);
    void count_uses(const Instance& instance, int change);

    /// Adds a value that has been checked.
    template <class T, class Id>
    Id add(Pool<T, Id>& pool, T value) {
        count_uses(value, 1);
        return pool.add(std::move(value));
    }
};

/// The material that an instance gives to a part of its model.
MaterialId material_of(const Instance& instance, const Model& model, std::size_t part);

}  // namespace highvane::scene
