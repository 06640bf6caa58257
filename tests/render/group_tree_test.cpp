#include "render/tables/group_tree.h"

#include "render/tables/rows.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace highvane::render {
namespace {

GroupMember member_at(const glm::dvec3& point, std::uint32_t item) {
    return {group_key(point, 0.01, item), {point - 1.0, point + 1.0}, 0, item};
}

/// The items of each leaf. Checks bounds and counts on the way.
void collect(const GroupNode& node, std::vector<std::vector<std::uint32_t>>& leaves) {
    WorldBox box;
    if (node.is_leaf()) {
        EXPECT_LE(node.members.size(), group_capacity);
        EXPECT_EQ(node.members.size(), node.count);
        std::vector<std::uint32_t>& items = leaves.emplace_back();
        for (const GroupMember& member : node.members) {
            items.push_back(member.item);
            box.add(member.box);
        }
    } else {
        for (const auto& child : node.children) {
            collect(*child, leaves);
            box.add(child->box);
        }
    }
    EXPECT_TRUE(box.min == node.box.min && box.max == node.box.max);
}

std::vector<std::vector<std::uint32_t>> leaves_of(const GroupTree& tree) {
    std::vector<std::vector<std::uint32_t>> leaves;
    collect(tree.root(), leaves);
    return leaves;
}

TEST(GroupTree, HasAShapeThatDependsOnlyOnWhatItHolds) {
    std::minstd_rand random(5);
    const auto anywhere = [&] { return glm::dvec3(random() % 2000, random() % 10, random() % 2000) - 1000.0; };
    GroupTree edited;
    Slots groups;
    std::vector<GroupMember> held;
    std::uint32_t next = 0;
    for (int round = 0; round < 30; ++round) {
        for (std::size_t count = random() % 900; count > 0; --count)
            edited.insert(held.emplace_back(member_at(anywhere(), next++)));
        for (std::size_t count = random() % (round < 20 ? 500 : 1500); count > 0 && held.size() > 1; --count) {
            std::swap(held[random() % held.size()], held.back());
            edited.erase(held.back().key);
            held.pop_back();
        }
        edited.settle(groups, [](const GroupNode&) {});

        GroupTree fresh;
        Slots fresh_groups;
        for (const GroupMember& member : held) fresh.insert(member);
        fresh.settle(fresh_groups, [](const GroupNode&) {});
        ASSERT_EQ(leaves_of(edited), leaves_of(fresh)) << round;
        ASSERT_EQ(groups.taken(), fresh_groups.taken());
    }
}

TEST(GroupTree, SplitsItemsThatAllLieInOneSpotAndRewritesOnlyTheGroupThatChanged) {
    GroupTree tree;
    Slots groups;
    for (std::uint32_t item = 0; item < 2000; ++item) tree.insert(member_at({5, 5, 5}, item));
    tree.settle(groups, [](const GroupNode&) {});
    EXPECT_EQ(leaves_of(tree).size(), 8);

    tree.update(member_at({5, 5, 5}, 700));
    int written = 0;
    tree.settle(groups, [&](const GroupNode&) { ++written; });
    EXPECT_EQ(written, 1);
}

}  // namespace
}  // namespace highvane::render
