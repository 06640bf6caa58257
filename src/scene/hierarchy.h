// What an instance gets from its ancestors, its keys and the joint that carries it.
#pragma once

#include "core/math.h"
#include "scene/state.h"

namespace highvane::scene {

/// Each instance is worked out from its root, so a chain costs the square of its length.
inline constexpr std::uint32_t max_hierarchy_depth = 256;

struct Inherited {
    float opacity = 1;   ///< 0 if it is hidden.
    bool timed = false;  ///< Whether its place depends on the time or on a pose.
    DrawLayer layer = DrawLayer::world;
};

Inherited inherited(const State& state, const Instance& instance);

glm::dmat4 world_matrix(const State& state, const Instance& instance, double time);

/// From a joint of the skeleton that moves `instance` to the instance's own space. It has the scene's axes and units,
/// whatever the model came in. A joint that is no longer there gives the identity.
glm::dmat4 joint_matrix(const State& state, const Instance& instance, JointIndex joint, double time);

/// The skeleton of its pose, or else of its model. It may be empty.
SkeletonId skeleton_of(const State& state, const Instance& instance);

/// `slots` has no slot twice, and keeps it so.
void add_descendants(const State& state, std::vector<std::uint32_t>& slots);

/// Calls `visit(slot)` for each thing that `parent` carries.
template <class Visit>
void for_each_link(const Links& links, std::uint32_t parent, Visit visit) {
    for (auto link = links.lower_bound({parent, 0}); link != links.end() && link->first == parent; ++link)
        visit(link->second);
}

/// Each of `ids` once. @throws Error for a stale one, or one with a child that is not among them.
template <class T, class Id>
std::vector<Id> checked_for_removal(const Pool<T, Id>& pool, const Links& children, std::span<const Id> ids) {
    std::vector<Id> sorted(ids.begin(), ids.end());
    std::ranges::sort(sorted);
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    for (const Id id : sorted) {
        pool.check(id);
        for_each_link(children, id.index, [&](std::uint32_t child) {
            if (std::ranges::binary_search(sorted, child, {}, &Id::index)) return;
            fail("{0} {1} is still the parent of {0} {2}; remove or re-parent that too", pool.noun(), id.index, child);
        });
    }
    return sorted;
}

}  // namespace highvane::scene
