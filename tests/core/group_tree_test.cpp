#include "core/group_tree.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace highvane {
namespace {

constexpr std::size_t group_capacity = 256;

struct Planter {
    std::vector<WorldBox> boxes;

    GroupMember member_at(const glm::dvec3& point) {
        const auto item = static_cast<std::uint32_t>(boxes.size());
        boxes.push_back({point - 1.0, point + 1.0});
        return {group_key(group_spot(point, 0.01), item), 0, item};
    }

    /// @returns how many leaves were written.
    int settle(GroupTree& tree, Slots& groups) const {
        int written = 0;
        tree.settle({groups, boxes, [&](const GroupNode&) { ++written; }});
        return written;
    }
};

/// The items of each leaf. Checks bounds and counts on the way.
void collect(const GroupNode& node, const Planter& planter, std::vector<std::vector<std::uint32_t>>& leaves) {
    WorldBox box;
    if (node.is_leaf()) {
        EXPECT_LE(node.members.size(), group_capacity);
        EXPECT_EQ(node.members.size(), node.count);
        std::vector<std::uint32_t>& items = leaves.emplace_back();
        for (const GroupMember& member : node.members) {
            items.push_back(member.item);
            box.add(planter.boxes[member.item]);
        }
    } else {
        for (const auto& child : node.children) {
            collect(*child, planter, leaves);
            box.add(child->box);
        }
    }
    EXPECT_TRUE(box.min == node.box.min && box.max == node.box.max);
}

std::vector<std::vector<std::uint32_t>> leaves_of(const GroupTree& tree, const Planter& planter) {
    std::vector<std::vector<std::uint32_t>> leaves;
    collect(tree.root(), planter, leaves);
    return leaves;
}

TEST(GroupTree, HasAShapeThatDependsOnlyOnWhatItHolds) {
    std::minstd_rand random(5);
    const auto anywhere = [&] { return glm::dvec3(random() % 2000, random() % 10, random() % 2000) - 1000.0; };
    GroupTree edited(group_capacity);
    Slots groups;
    std::vector<GroupMember> held;
    Planter planter;
    for (int round = 0; round < 30; ++round) {
        for (std::size_t count = random() % 900; count > 0; --count)
            edited.insert(held.emplace_back(planter.member_at(anywhere())));
        for (std::size_t count = random() % (round < 20 ? 500 : 1500); count > 0 && held.size() > 1; --count) {
            std::swap(held[random() % held.size()], held.back());
            edited.erase(held.back().key);
            held.pop_back();
        }
        planter.settle(edited, groups);

        GroupTree fresh(group_capacity);
        Slots fresh_groups;
        for (const GroupMember& member : held) fresh.insert(member);
        planter.settle(fresh, fresh_groups);
        ASSERT_EQ(leaves_of(edited, planter), leaves_of(fresh, planter)) << round;
        ASSERT_EQ(groups.taken(), fresh_groups.taken());
    }
}

TEST(GroupTree, SplitsItemsThatAllLieInOneSpotAndRewritesOnlyTheGroupThatChanged) {
    GroupTree tree(group_capacity);
    Slots groups;
    Planter planter;
    for (int item = 0; item < 2000; ++item) tree.insert(planter.member_at({5, 5, 5}));
    planter.settle(tree, groups);
    EXPECT_EQ(leaves_of(tree, planter).size(), 8);

    tree.touch(group_key(group_spot({5, 5, 5}, 0.01), 700));
    EXPECT_EQ(planter.settle(tree, groups), 1);
}

}  // namespace
}  // namespace highvane
