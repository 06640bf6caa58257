// All of a scene's items, in a tree of groups for each way of drawing them.
#pragma once

#include <highvane/instance.h>

#include "render/tables/grid.h"
#include "render/tables/group_tree.h"
#include "render/tables/table.h"
#include "scene/draw_state.h"

#include <map>

namespace highvane::render {

/// What one draw call has in common.
struct BatchKey {
    scene::DrawState state;
    std::uint32_t page = 0;  ///< Of the geometry.
    auto operator<=>(const BatchKey&) const = default;
};

struct TreeKey {
    BatchKey batch;
    Mobility mobility = Mobility::fixed;
    auto operator<=>(const TreeKey&) const = default;
};

class Groups {
public:
    Groups(const Storage& storage, const Grid& grid) : grid_(grid), rows_(storage), members_(storage) {}

    /// It lasts until an `upload` finds it empty.
    GroupTree& tree(const TreeKey& key) { return trees_[key]; }
    /// Settles the trees, and uploads the groups that changed.
    void upload(gpu::Frame& frame);

    [[nodiscard]] const std::map<TreeKey, GroupTree>& trees() const { return trees_; }
    [[nodiscard]] const Table<GroupRow>& rows() const { return rows_; }
    [[nodiscard]] const Table<MemberRow>& members() const { return members_; }

private:
    void write(const GroupNode& leaf);

    Grid grid_;
    std::map<TreeKey, GroupTree> trees_;
    Slots slots_;
    Table<GroupRow> rows_;
    Table<MemberRow> members_;
};

}  // namespace highvane::render
