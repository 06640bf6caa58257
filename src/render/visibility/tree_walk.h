// Finds the groups of a tree that a viewpoint may see.
#pragma once

#include "render/cells/box_index.h"
#include "render/visibility/viewpoints.h"

namespace highvane::render {

struct TreeWalk {
    const Viewpoint& viewpoint;
    bool cull = true;
    std::optional<WorldBox> within{};  ///< Nothing outside it can be seen.
    glm::dvec3 origin = origin_of(viewpoint.lens);
    /// Counted even when nothing is culled, so that the budgets that follow from it stay the same.
    std::uint32_t groups_inside = 0;

    [[nodiscard]] Overlap overlap_with(const WorldBox& box) const {
        return overlap_of(viewpoint, upright_box(box.center() - origin, box.extent()));
    }
    [[nodiscard]] bool reaches(const WorldBox& box) const {
        return (!within || boxes_touch(*within, box)) && overlap_with(box) != Overlap::none;
    }

    /// Calls `reach(leaf, inside)` for each. Only a walk that does not cull reaches those that are not inside.
    template <class Reach>
    void walk(const GroupNode& node, const Reach& reach, Overlap overlap = Overlap::some) {
        if (node.count == 0 || (within && !boxes_touch(*within, node.box))) return;
        if (overlap == Overlap::some) overlap = overlap_with(node.box);
        if (overlap == Overlap::none && cull) return;
        if (node.is_leaf()) {
            groups_inside += overlap != Overlap::none ? 1 : 0;
            reach(node, overlap != Overlap::none);
            return;
        }
        for (const auto& child : node.children) walk(*child, reach, overlap);
    }
};

}  // namespace highvane::render
