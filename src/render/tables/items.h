// Turns instances into items, one for each chunk of each part, and keeps those in their groups.
#pragma once

#include "render/tables/disturbances.h"
#include "render/tables/geometry.h"
#include "render/tables/groups.h"
#include "render/tables/materials.h"

#include <memory>
#include <span>
#include <vector>

namespace highvane::render {

/// What a slot of the scene's instances holds, and since which update of the tables.
struct Tenant {
    InstanceId id;
    std::uint64_t since = 0;
};

class Items {
public:
    Items(const Storage& storage, const Space& space);

    struct Sources {
        const scene::State& scene;
        const Materials& materials;
        Geometry& geometry;
    };
    /// Makes the items of the instances in `slots` anew. Their meshes must be stored.
    void update(gpu::Frame& frame, const Sources& sources, std::span<const std::uint32_t> slots);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    [[nodiscard]] const Table<ItemRow>& rows() const { return rows_; }
    [[nodiscard]] const Table<PaletteRow>& palettes() const { return palettes_; }
    /// Shared, since a view may be asked what it shows after the scene is gone.
    [[nodiscard]] std::shared_ptr<const std::vector<Tenant>> tenants() const { return tenants_; }
    /// Shared, so that a view can tell one scene's from the next one's.
    [[nodiscard]] const std::shared_ptr<Disturbances>& disturbances() const { return disturbances_; }
    [[nodiscard]] std::uint64_t updates() const { return updates_; }

private:
    struct Item {
        GroupTree* tree;
        GroupKey key;
        std::uint32_t row;
        bool fixed_caster;
    };
    struct Arrival {
        GroupTree* tree;
        GroupMember member;
        bool fixed_caster;
    };

    /// @returns how many items the instance has now.
    std::size_t place(const Sources& sources, InstanceId id);
    void put(std::vector<Item>& items, std::size_t index, Arrival arrival, const ItemRow& row);

    void leave(const Item& item, const WorldBox& box);

    Grid grid_;
    double units_per_metre_;
    Groups groups_;
    Table<ItemRow> rows_;
    Table<PaletteRow> palettes_;
    Slots slots_;
    std::vector<std::vector<Item>> by_instance_;
    /// They join their trees last, so that no other edit searches a leaf that has swollen.
    std::vector<Arrival> arrivals_;
    std::shared_ptr<std::vector<Tenant>> tenants_ = std::make_shared<std::vector<Tenant>>();
    std::shared_ptr<Disturbances> disturbances_ = std::make_shared<Disturbances>();
    std::uint64_t updates_ = 0;
};

}  // namespace highvane::render
