#include "core/group_tree.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace highvane {
namespace {

constexpr std::uint32_t word_bits = 64;
constexpr std::uint32_t axis_bits_a_word = 21;

/// Moves each of the low 21 bits to three times its position.
std::uint64_t spread(std::uint64_t bits) {
    bits &= (1U << axis_bits_a_word) - 1;
    bits = (bits | bits << 32U) & 0x001F00000000FFFFU;
    bits = (bits | bits << 16U) & 0x001F0000FF0000FFU;
    bits = (bits | bits << 8U) & 0x100F00F00F00F00FU;
    bits = (bits | bits << 4U) & 0x10C30C30C30C30C3U;
    return (bits | bits << 2U) & 0x1249249249249249U;
}

/// Counted from the most significant. Past the last if the keys are equal.
std::uint32_t first_difference(const GroupKey& a, const GroupKey& b) {
    std::uint32_t word = 0;
    while (word + 1 < a.size() && a.at(word) == b.at(word)) ++word;
    return word * word_bits + std::countl_zero(a.at(word) ^ b.at(word));
}

std::size_t bit_of(const GroupKey& key, std::uint32_t bit) {
    return key.at(bit / word_bits) >> (word_bits - 1 - bit % word_bits) & 1U;
}

void free_group(GroupNode& leaf, Slots& groups) {
    if (leaf.group != no_index) groups.give_back(std::exchange(leaf.group, no_index));
}

/// Moves all members below a branch into `members`, and leaves it without children.
void take_members(GroupNode& branch, std::vector<GroupMember>& members, Slots& groups) {
    for (const auto& child : std::exchange(branch.children, {})) {
        if (!child->is_leaf()) take_members(*child, members, groups);
        members.insert(members.end(), child->members.begin(), child->members.end());
        free_group(*child, groups);
    }
}

void split(GroupNode& leaf, Slots& groups) {
    leaf.prefix = leaf.members.front().key;
    leaf.bit = no_index;
    for (const GroupMember& member : leaf.members) {
        leaf.bit = std::min(leaf.bit, first_difference(leaf.prefix, member.key));
    }
    leaf.children = {std::make_unique<GroupNode>(), std::make_unique<GroupNode>()};
    for (const GroupMember& member : std::exchange(leaf.members, {})) {
        GroupNode& child = *leaf.children.at(bit_of(member.key, leaf.bit));
        child.members.push_back(member);
        ++child.count;
    }
    free_group(leaf, groups);
}

void touch_below(GroupNode& node) {
    node.changed = true;
    if (node.is_leaf()) return;
    for (const auto& child : node.children) touch_below(*child);
}

void reshuffle(GroupNode& leaf) {
    leaf.reshuffled = true;
    if (leaf.disorder != no_index) ++leaf.disorder;
}

}  // namespace

GroupKey group_key(const GroupSpot& spot, std::uint64_t identity) {
    GroupKey key{0, 0, identity};
    for (int axis = 0; axis < 3; ++axis) {
        key[0] |= spread(spot[axis] >> axis_bits_a_word) << axis;
        key[1] |= spread(spot[axis]) << axis;
    }
    return key;
}

void GroupTree::settle(std::unique_ptr<GroupNode>& node, const Settling& settling) const {
    if (!std::exchange(node->changed, false)) return;
    if (node->is_leaf() && node->count > capacity_) split(*node, settling.groups);
    if (!node->is_leaf() && node->count <= capacity_) {
        take_members(*node, node->members, settling.groups);
        node->disorder = no_index;
        node->reshuffled = true;
    }

    node->box = {};
    if (!node->is_leaf()) {
        for (auto& child : node->children) {
            settle(child, settling);
            node->box.add(child->box);
        }
        const auto whole = std::ranges::find(node->children, node->count, &GroupNode::count);
        if (whole != node->children.end()) node = std::exchange(*whole, {});
    } else if (node->members.empty()) {
        free_group(*node, settling.groups);
    } else {
        if (node->disorder > disorder_allowed_) {
            std::ranges::sort(node->members, {},
                              [](const GroupMember& member) { return std::tie(member.rank, member.key); });
            node->disorder = 0;
        }
        WorldBox box;
        for (const GroupMember& member : node->members) box.add(settling.boxes[member.item]);
        node->box = box;
        if (node->group == no_index) node->group = settling.groups.take();
        settling.written(*node);
        node->reshuffled = false;
    }
}

GroupNode& GroupTree::leaf_for(const GroupKey& key, int count_change) {
    for (std::unique_ptr<GroupNode>* link = &root_;;) {
        if (const std::uint32_t bit = first_difference(key, (*link)->prefix);
            !(*link)->is_leaf() && bit < (*link)->bit) {
            auto branch = std::make_unique<GroupNode>(GroupNode{.count = (*link)->count, .prefix = key, .bit = bit});
            branch->children.at(bit_of(key, bit)) = std::make_unique<GroupNode>();
            branch->children.at(1 - bit_of(key, bit)) = std::move(*link);
            *link = std::move(branch);
        }
        GroupNode& node = **link;
        node.count += count_change;
        node.changed = true;
        if (node.is_leaf()) return node;
        link = &node.children.at(bit_of(key, node.bit));
    }
}

void GroupTree::insert(const GroupMember& member) {
    GroupNode& leaf = leaf_for(member.key, 1);
    leaf.members.push_back(member);
    reshuffle(leaf);
}

void GroupTree::erase(const GroupKey& key) {
    GroupNode& leaf = leaf_for(key, -1);
    *std::ranges::find(leaf.members, key.back(), [](const GroupMember& member) { return member.key.back(); }) =
        leaf.members.back();
    leaf.members.pop_back();
    reshuffle(leaf);
}

void GroupTree::touch_all() {
    touch_below(*root_);
}

}  // namespace highvane
