#include "render/tables/groups.h"

namespace highvane::render {

GroupTree& Groups::tree(const TreeKey& key) {
    // Fixed items keep an order that depends on the scene alone, so that no edit changes which of two in one plane
    // shows.
    constexpr std::uint32_t disorder_among_movers = 32;
    return trees_.try_emplace(key, group_capacity, key.mobility == Mobility::moving ? disorder_among_movers : 0)
        .first->second;
}

void Groups::touch_movers() {
    for (auto& [key, tree] : trees_) {
        if (key.mobility == Mobility::moving) tree.touch_all();
    }
}

void Groups::keep(std::set<TreeKey> keys) {
    kept_ = std::move(keys);
    for (const TreeKey& key : kept_) tree(key);
}

void Groups::adopt(Trees& trees, const Table<ItemRow>* items) {
    for (auto& [key, tree] : trees) {
        const auto written = [&, side = key.side](const GroupNode& leaf) {
            write(leaf);
            if (side != always_shown) bound_impostors(leaf, *items);
        };
        tree.settle({slots_, boxes_, written});
    }
}

void Groups::disown(const Trees& trees) {
    for (const auto& [key, tree] : trees) disown(tree.root());
}

void Groups::disown(const GroupNode& node) {
    if (node.group != no_index) slots_.give_back(node.group);
    for (const auto& child : node.children) {
        if (child) disown(*child);
    }
}

void Groups::upload(gpu::Frame& frame, const Table<ItemRow>* items) {
    adopt(trees_, items);
    std::erase_if(trees_,
                  [&](const auto& entry) { return entry.second.root().count == 0 && !kept_.contains(entry.first); });
    rows_.upload(frame);
    members_.upload(frame);
    links_.upload(frame);
}

void Groups::bound_impostors(const GroupNode& leaf, const Table<ItemRow>& items) {
    HandoverBounds& bounds = grown_to(handovers_, leaf.group) = {};
    for (const GroupMember& member : leaf.members) {
        const ItemRow& row = items[links_[member.item].item];
        bounds.origins.add(grid_.point(row.cell, offset_of(row.to_cell)));
        bounds.least_scale = min(bounds.least_scale, row.scale);
        bounds.most_scale = max(bounds.most_scale, row.scale);
    }
}

void Groups::write(const GroupNode& leaf) {
    const ivec3 cell = grid_.cell_of(leaf.box.center());
    rows_.set(leaf.group, {.cell = cell,
                           .count = static_cast<uint>(leaf.count),
                           .center = grid_.offset(leaf.box.center(), cell),
                           .extent = leaf.box.extent()});
    for (std::uint32_t first = 0; leaf.reshuffled && first < leaf.count; first += 4) {
        MemberRow row{};
        for (int i = 0; i < 4 && first + i < leaf.count; ++i) row.items[i] = leaf.members[first + i].item;
        members_.set(leaf.group * member_rows_a_group + first / 4, row);
    }
}

}  // namespace highvane::render
