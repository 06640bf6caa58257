// A model is a list of parts that are placed together. `Model` is one made of a scene's own meshes and materials;
// `ModelData` is one that brings its own, as the loaders return it.
#pragma once

#include <highvane/camera.h>
#include <highvane/handle.h>
#include <highvane/image.h>
#include <highvane/material.h>
#include <highvane/mesh.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

struct Part {
    MeshId mesh{};
    MaterialId material{};
    Transform transform{};  ///< From the mesh to the model.
    std::string name{};
};

struct Model {
    std::vector<Part> parts{};
    std::string name{};
};

/// A material whose textures are not in a scene yet.
struct MaterialData {
    Material material{};
    std::map<MapSlot, SharedImage> images{};
};

struct PartData {
    std::size_t mesh = 0;      ///< Into ModelData::meshes.
    std::size_t material = 0;  ///< Into ModelData::materials.
    Transform transform{};
    std::string name{};
};

struct ModelData {
    std::string name{};
    std::vector<Mesh> meshes{};
    std::vector<MaterialData> materials{};
    std::vector<PartData> parts{};
    /// If set, a scene with other conventions converts the model, so that it stands upright at its true size.
    std::optional<Space> space{};
    /// The cameras that came with it, in its own space.
    std::vector<CameraPath> cameras{};
    /// What the loader had to work around, one line each.
    std::vector<std::string> warnings{};
};

}  // namespace highvane
