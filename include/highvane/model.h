// A model is a list of parts that are placed together. `Model` is one made of a scene's own meshes and materials;
// `ModelData` is one that brings its own, as the loaders return it.
#pragma once

#include <highvane/animation.h>
#include <highvane/camera.h>
#include <highvane/handle.h>
#include <highvane/image.h>
#include <highvane/light.h>
#include <highvane/lighting.h>
#include <highvane/material.h>
#include <highvane/mesh.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

/// How a part follows its model's skeleton. By default it does not.
struct Rigging {
    std::optional<JointIndex> joint{};  ///< Carries the part as a whole. The part's transform then leads to this joint.
    std::optional<std::size_t> skin{};  ///< Into the model's skins. The part's joint and transform are then ignored.
    /// Where the weights of the mesh's morph targets begin among the skeleton's.
    std::optional<std::uint32_t> first_weight{};

    explicit operator bool() const { return joint || skin || first_weight; }
};

struct Part {
    MeshId mesh{};
    MaterialId material{};
    Transform transform{};  ///< From the mesh to the model.
    std::string name{};
    Rigging rigging{};
};

struct Model {
    std::vector<Part> parts{};
    std::string name{};
    SkeletonId skeleton{};  ///< An instance without a pose shows it at rest.
    std::vector<Skin> skins{};
    std::vector<ClipId> clips{};  ///< Those that `Scene::find_clip` knows it by.
    Transform root{};             ///< Applies last, to the parts and the skeleton alike.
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
    Rigging rigging{};
};

struct ModelData {
    std::string name{};
    std::vector<Mesh> meshes{};
    std::vector<MaterialData> materials{};
    std::vector<PartData> parts{};
    std::optional<Skeleton> skeleton{};
    std::vector<Skin> skins{};
    std::vector<Clip> clips{};
    /// If set, a scene with other conventions converts the model, so that it stands upright at its true size.
    std::optional<Space> space{};
    /// The cameras that came with it, in its own space.
    std::vector<CameraPath> cameras{};
    /// The lights that came with it, in its own space or that of their joint. `load_world` places them with each
    /// instance; `Scene::add_model` does not.
    std::vector<Light> lights{};
    std::optional<Sun> sun{};
    /// What the loader had to work around, one line each.
    std::vector<std::string> warnings{};
};

}  // namespace highvane
