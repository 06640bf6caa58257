// A glTF file's node hierarchy, and what hangs on a node besides its mesh.
#pragma once

#include "assets/gltf/primitive.h"

#include <highvane/camera.h>

namespace highvane::files {

class Nodes {
public:
    /// Refuses a cycle, and a node with two parents.
    explicit Nodes(Document& document);

    /// The nodes of a scene, each once, parents first. By default the file's choice; without scenes, all nodes.
    [[nodiscard]] std::vector<std::size_t> of_scene(std::optional<std::size_t> scene) const;
    Json operator[](std::size_t node) const { return table_[node]; }

    /// How many times the node's mesh is drawn: once, or as EXT_mesh_gpu_instancing says. Reads no binary data.
    [[nodiscard]] std::uint64_t placement_count(std::size_t node) const;
    /// For each of those, from the mesh to the model.
    [[nodiscard]] std::vector<glm::dmat4> placements(std::size_t node) const;
    /// The default pose of the node's mesh.
    [[nodiscard]] Pose pose(std::size_t node, const Json& mesh) const;
    /// Nothing, and a warning, for a camera that cannot see.
    [[nodiscard]] std::optional<CameraPath> camera(std::size_t node) const;

private:
    [[nodiscard]] std::vector<std::size_t> descend(std::vector<std::size_t> roots) const;
    [[nodiscard]] glm::dmat4 mesh_space(std::size_t node) const;

    Document* document_;
    Table table_;
    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> roots_;
    std::vector<glm::dmat4> to_model_;
};

}  // namespace highvane::files
