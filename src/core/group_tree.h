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

namespace highvane {

/// Two words of Morton code, and one that tells apart the items in one spot.
using GroupKey = std::array<std::uint64_t, 3>;

/// Where an item lies, as far as grouping cares.
using GroupSpot = glm::i64vec3;

/// Points less than `step` apart may count as one spot.
inline GroupSpot group_spot(const glm::dvec3& point, double step) {
    constexpr double middle = std::uint64_t{1} << 41U;
    return clamp(point * (1 / step) + middle, 0.0, 2 * middle - 1);
}

GroupKey group_key(const GroupSpot& spot, std::uint64_t identity);

struct GroupMember {
    GroupKey key;
    std::uint64_t rank;  ///< Orders the members of a group.
    std::uint32_t item;
};

struct GroupNode {
    WorldBox box;
    std::size_t count = 0;
    std::array<std::unique_ptr<GroupNode>, 2> children;  ///< Both or neither.
    std::uint32_t group = no_index;                      ///< Of a leaf. A walk reads no further than this.
    std::vector<GroupMember> members;                    ///< Of a leaf.
    GroupKey prefix{};  ///< Of a branch: a key that agrees with all below it, before `bit`.
    std::uint32_t bit = 0;
    std::uint32_t disorder = no_index;  ///< Of a leaf: how many members came or went since it was sorted.
    bool reshuffled = true;             ///< Of a leaf: whether any did since it was written.
    bool changed = true;

    [[nodiscard]] bool is_leaf() const { return !children[0]; }
};

class GroupTree {
public:
    /// A group has at most `capacity` members.
    /// A leaf is sorted again once more members than `disorder_allowed` have come or gone. Until then, each changes
    /// only two places in its list.
    explicit GroupTree(std::size_t capacity, std::uint32_t disorder_allowed = 0)
        : capacity_(capacity), disorder_allowed_(disorder_allowed) {}

    /// Keys are unique.
    void insert(const GroupMember& member);
    void erase(const GroupKey& key);
    /// Notes that a member's box changed.
    void touch(const GroupKey& key) { leaf_for(key, 0); }
    void touch_all();

    struct Settling {
        Slots& groups;                    ///< Where leaves take their group numbers from.
        std::span<const WorldBox> boxes;  ///< By item.
        std::function<void(const GroupNode&)> written;
    };
    /// Splits, joins and bounds the nodes that edits touched, and calls `written` for each such leaf.
    void settle(const Settling& settling) { settle(root_, settling); }

    /// Only a settled tree may be read.
    [[nodiscard]] const GroupNode& root() const { return *root_; }

private:
    GroupNode& leaf_for(const GroupKey& key, int count_change);

    void settle(std::unique_ptr<GroupNode>& node, const Settling& settling) const;

    std::size_t capacity_;
    std::uint32_t disorder_allowed_;
    std::unique_ptr<GroupNode> root_ = std::make_unique<GroupNode>();
};

}  // namespace highvane
