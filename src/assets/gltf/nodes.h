// A glTF file's node hierarchy, and what hangs on a node besides its mesh.
#pragma once

#include "assets/gltf/document.h"
#include "core/math.h"

#include <highvane/camera.h>

namespace highvane::files {

/// From a node to its parent.
Transform local_transform(const Json& node);

class Nodes {
public:
    /// Refuses a cycle, and a node with two parents.
    explicit Nodes(Document& document);

    /// The nodes of a scene, each once, parents first. By default the file's choice; without scenes, all nodes.
    [[nodiscard]] std::vector<std::size_t> of_scene(std::optional<std::size_t> scene) const;
    Json operator[](std::size_t node) const { return table_[node]; }
    /// Of every scene and of none, parents first.
    [[nodiscard]] std::vector<std::size_t> all() const { return descend(roots_); }
    [[nodiscard]] std::size_t size() const { return table_.size(); }
    [[nodiscard]] std::size_t index(const Json& reference) const { return table_.index(reference); }
    [[nodiscard]] std::optional<std::size_t> parent(std::size_t node) const { return parents_[node]; }
    [[nodiscard]] const glm::dmat4& to_model(std::size_t node) const { return to_model_[node]; }

    /// How many times the node's mesh is drawn: once, or as EXT_mesh_gpu_instancing says. Reads no binary data.
    [[nodiscard]] std::uint64_t placement_count(std::size_t node) const;
    /// For each of those, from the mesh to where `from_node` leads.
    [[nodiscard]] std::vector<glm::dmat4> placements(std::size_t node, const glm::dmat4& from_node) const;
    /// Nothing, and a warning, for a camera that cannot see.
    [[nodiscard]] std::optional<CameraPath> camera(std::size_t node) const;

private:
    [[nodiscard]] std::vector<std::size_t> descend(std::vector<std::size_t> roots) const;

    Document* document_;
    Table table_;
    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> roots_;
    std::vector<glm::dmat4> to_model_;
};

}  // namespace highvane::files
