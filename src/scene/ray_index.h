// What rays need to find their way through a scene. Like a renderer, it follows the scene's changes by its own cursors.
#pragma once

#include "core/group_tree.h"
#include "scene/rig.h"
#include "scene/triangle_tree.h"

#include <map>
#include <set>

namespace highvane::scene {

class RayIndex {
public:
    void update(const State& state, double time);

    /// Its items are the slots of the instances that rays can hit.
    [[nodiscard]] const GroupNode& root() const { return tree_.root(); }
    [[nodiscard]] const WorldBox& box(std::uint32_t slot) const { return boxes_[slot]; }
    /// These are made at the first call.
    const TriangleTree& triangles(const State& state, MeshId mesh);
    const Rig& rig(const State& state, ModelId model, SkeletonId skeleton);

private:
    struct Shape {
        MeshExtents extents;
        std::optional<TriangleTree> tree{};
    };

    Shape& shape(const State& state, MeshId mesh);
    /// @returns whether any instance may have changed its shape.
    bool forget_changed(const State& state);
    void place(const State& state, std::uint32_t slot, double time);

    static constexpr std::size_t instances_a_leaf = 8;
    GroupTree tree_{instances_a_leaf};
    Slots leaves_;
    std::vector<WorldBox> boxes_;
    std::vector<std::optional<GroupKey>> keys_;
    std::set<std::uint32_t> timed_;     ///< Those whose place depends on the time or on a pose.
    std::set<std::uint32_t> reshaped_;  ///< Those with a pose or a dynamic mesh.
    double time_ = 0;
    std::map<std::uint32_t, Shape> shapes_;  ///< By the mesh's slot.
    std::map<std::pair<ModelId, SkeletonId>, Rig> rigs_;
    std::set<std::uint32_t> models_;  ///< The slots of those that any box was made from.
    struct {
        Cursor instances, moves, meshes, vertices, models, skeletons, clips, poses;
    } cursors_{};
};

}  // namespace highvane::scene
