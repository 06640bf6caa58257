// Sorts items into spatial groups, under a tree of bounds, and is edited in place.
//
// It is a crit-bit tree over Morton codes whose leaves are the largest subtrees that fit in a group. So its shape
// depends only on what it holds, and never on the order of edits. That matters because lossy culling works by group.
#pragma once

#include "core/math.h"
#include "core/slots.h"

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace highvane::render {

/// Two words of Morton code, and one that tells apart the items in one spot.
using GroupKey = std::array<std::uint64_t, 3>;

/// Points less than `step` apart may count as one spot.
GroupKey group_key(const glm::dvec3& point, double step, std::uint64_t identity);

struct GroupMember {
    GroupKey key;
    WorldBox box;
    std::uint64_t rank;  ///< Orders the members of a group.
    std::uint32_t item;
};

struct GroupNode {
    WorldBox box;
    std::size_t count = 0;
    std::array<std::unique_ptr<GroupNode>, 2> children;  ///< Both or neither.
    std::vector<GroupMember> members;                    ///< Of a leaf.
    std::uint32_t group = no_index;                      ///< Of a leaf.
    GroupKey prefix{};  ///< Of a branch: a key that agrees with all below it, before `bit`.
    std::uint32_t bit = 0;
    bool changed = true;

    [[nodiscard]] bool is_leaf() const { return !children[0]; }
};

class GroupTree {
public:
    /// Keys are unique.
    void insert(const GroupMember& member);
    /// @returns the box that the member had.
    WorldBox erase(const GroupKey& key);
    /// Replaces the member with the same key. @returns the box that it had.
    WorldBox update(const GroupMember& member);

    using Written = std::function<void(const GroupNode&)>;
    /// Splits, joins and bounds the nodes that edits touched, and calls `written` for each such leaf. Leaves take their
    /// group numbers from `groups`.
    void settle(Slots& groups, const Written& written);

    /// Only a settled tree may be read.
    [[nodiscard]] const GroupNode& root() const { return *root_; }

private:
    GroupNode& leaf_for(const GroupKey& key, int count_change);

    std::unique_ptr<GroupNode> root_ = std::make_unique<GroupNode>();
};

}  // namespace highvane::render
