// All of a scene's items, in a tree of groups for each way of drawing them.
#pragma once

#include <highvane/instance.h>

#include "core/group_tree.h"
#include "render/impostors/handover.h"
#include "render/tables/grid.h"
#include "render/tables/table.h"
#include "scene/draw_state.h"

#include <map>
#include <set>

namespace highvane::render {

/// What one draw call has in common.
struct BatchKey {
    scene::DrawState state;
    std::uint32_t page = 0;  ///< Of the geometry.
    auto operator<=>(const BatchKey&) const = default;
};

/// A merged mesh's parts stay, for the views that must tell instances apart.
enum class Merging : std::uint8_t { none, part, whole };

struct TreeKey {
    BatchKey batch;
    Mobility mobility = Mobility::fixed;
    bool posed = false;
    uint side = always_shown;  ///< Of the handover between parts and impostors.
    Merging merging = Merging::none;
    auto operator<=>(const TreeKey&) const = default;
};

using Trees = std::map<TreeKey, GroupTree>;

class Groups {
public:
    Groups(const Storage& storage, const Grid& grid)
        : grid_(grid), rows_(storage), members_(storage), links_(storage) {}

    /// It lasts until an `upload` finds it empty.
    GroupTree& tree(const TreeKey& key);
    /// These trees last even while they are empty, so that what will be drawn that way is known ahead.
    void keep(std::set<TreeKey> keys);
    /// For trees that are held elsewhere, and are never edited: gives their leaves groups, and takes those back.
    void adopt(Trees& trees, const Table<ItemRow>* items);
    void disown(const Trees& trees);
    /// Safe on several threads for items that have had a box before.
    void set_box(std::uint32_t item, const WorldBox& box) { grown_to(boxes_, item) = box; }
    /// For each item in a tree that is not `always_shown`. An impostor names itself.
    void set_impostor(std::uint32_t item, std::uint32_t impostor) { links_.set(item, {impostor}); }
    /// Notes that the box of any moving item may have changed.
    void touch_movers();
    /// Settles the trees, and uploads the groups that changed. Trees with impostors need `items`.
    void upload(gpu::Frame& frame, const Table<ItemRow>* items = nullptr);

    [[nodiscard]] const Trees& trees() const { return trees_; }
    [[nodiscard]] const TreeKey& key_of(const GroupTree& tree) const {
        return std::ranges::find(trees_, &tree, [](const auto& entry) { return &entry.second; })->first;
    }
    [[nodiscard]] bool has(DrawLayer layer) const {
        return std::ranges::any_of(trees_, [&](const auto& tree) { return tree.first.batch.state.layer == layer; });
    }
    [[nodiscard]] const WorldBox& box(std::uint32_t item) const { return boxes_[item]; }
    [[nodiscard]] const Table<GroupRow>& rows() const { return rows_; }
    [[nodiscard]] const Table<MemberRow>& members() const { return members_; }
    [[nodiscard]] const Table<ImpostorLink>& links() const { return links_; }
    [[nodiscard]] const HandoverBounds& handover(std::uint32_t group) const { return handovers_[group]; }

private:
    void disown(const GroupNode& node);
    void bound_impostors(const GroupNode& leaf, const Table<ItemRow>& items);
    void write(const GroupNode& leaf);

    Grid grid_;
    Trees trees_;
    std::set<TreeKey> kept_;
    std::vector<WorldBox> boxes_;
    Slots slots_;
    Table<GroupRow> rows_;
    Table<MemberRow> members_;
    Table<ImpostorLink> links_;
    std::vector<HandoverBounds> handovers_;
};

}  // namespace highvane::render
