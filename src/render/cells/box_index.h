// Finds things by their boxes.
#pragma once

#include "core/group_tree.h"

#include <utility>

namespace highvane::render {

inline bool boxes_touch(const WorldBox& a, const WorldBox& b, double margin = 0) {
    return all(lessThanEqual(a.min, b.max + margin)) && all(lessThanEqual(b.min, a.max + margin));
}

/// Calls `visit(item)` for each member of each leaf that `reaches(box)` leads to.
template <class Reaches, class Visit>
void for_each_reached(const GroupNode& node, const Reaches& reaches, const Visit& visit) {
    if (node.count == 0 || !reaches(node.box)) return;
    for (const GroupMember& member : node.members) visit(member.item);
    if (node.is_leaf()) return;
    for (const auto& child : node.children) for_each_reached(*child, reaches, visit);
}

class BoxIndex {
public:
    /// Boxes less than `step` apart may count as being in one place.
    explicit BoxIndex(double step) : step_(step) {}

    /// An empty box removes it. Searches must wait for `settle`.
    void set(std::uint32_t slot, const WorldBox& box) {
        const WorldBox old = std::exchange(grown_to(boxes_, slot), box);
        if (!old.empty()) tree_.erase(group_key(group_spot(old.center(), step_), slot));
        if (!box.empty()) tree_.insert({group_key(group_spot(box.center(), step_), slot), 0, slot});
    }
    void settle() {
        tree_.settle({groups_, boxes_, [](const GroupNode&) {}});
    }

    [[nodiscard]] WorldBox box(std::uint32_t slot) const { return slot < boxes_.size() ? boxes_[slot] : WorldBox{}; }
    template <class Reaches, class Visit>
    void search(const Reaches& reaches, const Visit& visit) const {
        for_each_reached(tree_.root(), reaches, [&](std::uint32_t slot) {
            if (reaches(boxes_[slot])) visit(slot);
        });
    }

private:
    static constexpr std::size_t boxes_a_leaf = 8;

    double step_;
    GroupTree tree_{boxes_a_leaf};
    Slots groups_;
    std::vector<WorldBox> boxes_;
};

}  // namespace highvane::render
