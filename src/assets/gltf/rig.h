// What can move in one scene of a glTF file: its skeleton and its skins.
#pragma once

#include "assets/gltf/nodes.h"

#include <highvane/animation.h>

namespace highvane::files {

/// The channel that an animation channel's `target` drives. Nothing without a node, or for an unknown path.
std::optional<Channel> channel_of(const Json& target);

class Rig {
public:
    /// What carries a node.
    struct Anchor {
        std::optional<JointIndex> joint;  ///< The nearest on or above it.
        glm::dmat4 matrix;                ///< From the node to that joint, or without one to the model.
    };
    /// A run of the skeleton's weights.
    struct Weights {
        std::uint32_t first = 0, count = 0;
    };

    /// The joints are the nodes of `scene` that a skin lists or an animation moves, and their ancestors.
    Rig(Document& document, const Nodes& nodes, std::span<const std::size_t> scene);

    [[nodiscard]] const Skeleton& skeleton() const { return skeleton_; }
    /// Those that the scene's meshes use.
    [[nodiscard]] const std::vector<Skin>& skins() const { return skins_; }

    [[nodiscard]] std::optional<JointIndex> joint(std::size_t node) const { return links_[node].joint; }
    [[nodiscard]] Anchor anchor(std::size_t node) const;
    /// Into `skins`.
    [[nodiscard]] std::optional<std::size_t> skin(std::size_t node) const { return links_[node].skin; }
    [[nodiscard]] Weights weights(std::size_t node) const { return links_[node].weights; }

private:
    struct Link {
        std::optional<JointIndex> joint;
        std::optional<std::size_t> skin;
        Weights weights;
    };

    [[nodiscard]] std::vector<bool> find_joints(std::span<const std::size_t> scene) const;
    void add_joints(const std::vector<bool>& is_joint);
    [[nodiscard]] Skin read_skin(const Json& json) const;
    void add_weights(std::size_t node, const Json& mesh, std::size_t count);

    Document* document_;
    const Nodes* nodes_;
    std::vector<Link> links_;
    std::map<std::size_t, Anchor> anchors_;  ///< Of the nodes that a joint carries.
    Skeleton skeleton_;
    std::vector<Skin> skins_;
};

}  // namespace highvane::files
