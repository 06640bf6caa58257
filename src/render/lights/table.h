// A scene's local lights on the device, in spatial groups like its items.
#pragma once

#include "render/lights/rules.h"
#include "render/tables/items.h"

#include <optional>
#include <set>
#include <vector>

namespace highvane::render {

class LightTable {
public:
    LightTable(const Storage& storage, const Space& space) : grid_(space), groups_(storage, grid_), rows_(storage) {}

    /// `changes` are those of the instances, which may carry lights.
    void update(gpu::Frame& frame, const Shot& shot, const InstanceChanges& changes, Zones& zones);

    /// The lights that ask for a shadow are in a tree of their own, whose key casts one.
    [[nodiscard]] const Groups& groups() const { return groups_; }
    [[nodiscard]] const Table<LightRow>& rows() const { return rows_; }
    /// Whether any light has ever been more than a plain point. Until then, pixels need not ask.
    [[nodiscard]] bool unusual() const { return flags_ != 0; }
    /// The same for being confined to cells.
    [[nodiscard]] bool confined() const { return (flags_ & light_is_confined) != 0; }
    /// Whether any that shines now keeps to some layers.
    [[nodiscard]] bool layered() const { return !layered_.empty(); }
    [[nodiscard]] glm::dvec3 position(std::uint32_t light) const {
        return grid_.point(rows_[light].cell, rows_[light].offset);
    }

private:
    struct Entry {
        GroupTree* tree = nullptr;
        GroupKey key{};
        bool operator==(const Entry&) const = default;
    };

    void place(const Shot& shot, std::uint32_t slot, Zones& zones);

    Grid grid_;
    Groups groups_;
    Table<LightRow> rows_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> arrivals_;
    std::set<std::uint32_t> timed_;  ///< Those whose place depends on the time, a pose or the camera.
    std::set<std::uint32_t> layered_;
    scene::Cursor cursor_{};
    uint flags_ = 0;
};

}  // namespace highvane::render
