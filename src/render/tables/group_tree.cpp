#include "render/tables/group_tree.h"

#include "render/tables/rows.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace highvane::render {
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

void settle_node(std::unique_ptr<GroupNode>& node, Slots& groups, const GroupTree::Written& written) {
    if (!std::exchange(node->changed, false)) return;
    if (node->is_leaf() && node->count > group_capacity) split(*node, groups);
    if (!node->is_leaf() && node->count <= group_capacity) take_members(*node, node->members, groups);

    node->box = {};
    if (!node->is_leaf()) {
        for (auto& child : node->children) {
            settle_node(child, groups, written);
            node->box.add(child->box);
        }
        if (const auto whole = std::ranges::find(node->children, node->count, &GroupNode::count);
            whole != node->children.end()) {
            node = std::exchange(*whole, {});
        }
    } else if (node->members.empty()) {
        free_group(*node, groups);
    } else {
        std::ranges::sort(node->members, [](const GroupMember& a, const GroupMember& b) {
            return std::tie(a.rank, a.key) < std::tie(b.rank, b.key);
        });
        for (const GroupMember& member : node->members) node->box.add(member.box);
        if (node->group == no_index) node->group = groups.take();
        written(*node);
    }
}

}  // namespace

GroupKey group_key(const glm::dvec3& point, double step, std::uint64_t identity) {
    constexpr double middle = std::uint64_t{1} << (2 * axis_bits_a_word - 1);
    GroupKey key{0, 0, identity};
    for (int axis = 0; axis < 3; ++axis) {
        const auto place = static_cast<std::uint64_t>(std::clamp(point[axis] / step + middle, 0.0, 2 * middle - 1));
        key[0] |= spread(place >> axis_bits_a_word) << axis;
        key[1] |= spread(place) << axis;
    }
    return key;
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
    leaf_for(member.key, 1).members.push_back(member);
}

WorldBox GroupTree::erase(const GroupKey& key) {
    std::vector<GroupMember>& members = leaf_for(key, -1).members;
    const WorldBox box = std::exchange(*std::ranges::find(members, key, &GroupMember::key), members.back()).box;
    members.pop_back();
    return box;
}

WorldBox GroupTree::update(const GroupMember& member) {
    return std::exchange(*std::ranges::find(leaf_for(member.key, 0).members, member.key, &GroupMember::key), member)
        .box;
}

void GroupTree::settle(Slots& groups, const Written& written) {
    settle_node(root_, groups, written);
}

}  // namespace highvane::render
