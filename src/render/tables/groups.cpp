#include "render/tables/groups.h"

namespace highvane::render {

void Groups::upload(gpu::Frame& frame) {
    for (auto& [key, tree] : trees_) tree.settle(slots_, [&](const GroupNode& leaf) { write(leaf); });
    std::erase_if(trees_, [](const auto& entry) { return entry.second.root().count == 0; });
    rows_.upload(frame);
    members_.upload(frame);
}

void Groups::write(const GroupNode& leaf) {
    const ivec3 cell = grid_.cell_of(leaf.box.center());
    rows_.set(leaf.group, {.cell = cell,
                           .count = static_cast<uint>(leaf.count),
                           .center = grid_.offset(leaf.box.center(), cell),
                           .extent = leaf.box.extent()});
    MemberRow row{};
    std::ranges::transform(leaf.members, row.items.begin(), &GroupMember::item);
    members_.set(leaf.group, row);
}

}  // namespace highvane::render
