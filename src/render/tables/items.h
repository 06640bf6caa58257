// Turns instances into items, one for each chunk of each part, and keeps those in their groups.
#pragma once

#include "render/animation/performances.h"
#include "render/cells/zones.h"
#include "render/impostors/impostors.h"
#include "render/merging/one_offs.h"
#include "render/tables/disturbances.h"
#include "render/tables/groups.h"

#include <memory>
#include <set>
#include <span>
#include <vector>

namespace highvane::render {

/// What a slot of the scene's instances holds, and since which update of the tables.
struct Tenant {
    InstanceId id;
    std::uint64_t since = 0;
    bool warned = false;
    std::uint64_t tag = 0;
};

/// The slots of instances, each with all of its descendants.
struct InstanceChanges {
    std::vector<std::uint32_t> edited;
    std::vector<std::uint32_t> moved;  ///< Only their transforms changed.
    bool poses_edited = false;
    bool meshes_reshaped = false;
};

/// The part of a performance that an item shows.
struct ItemPose {
    Performance* performance = nullptr;
    std::uint32_t part = 0;
    std::uint32_t instance = 0;
};

class Items {
public:
    Items(const Storage& storage, const Space& space);

    struct Sources {
        const scene::State& scene;
        const Materials& materials;
        Geometry& geometry;
        Performances& performances;
        double time;
        const Eye& eye;
        const Impostors& impostors;
        Zones& zones;
    };
    /// The meshes of edited instances must be stored.
    void update(gpu::Frame& frame, const Sources& sources, InstanceChanges& changes);
    /// Before the `update` in which the model's instances count as edited.
    void set_model(std::uint32_t slot, const Model& model);
    /// Whether an instance has been placed and this is the first time of asking.
    bool take_warning(InstanceId id);
    /// Adds the slots of those that touch any of the boxes, and leaves none twice.
    void add_instances_in(const scene::State& scene, std::span<const WorldBox> boxes,
                          std::vector<std::uint32_t>& slots) const;

    [[nodiscard]] std::uint32_t instance_slots() const { return static_cast<std::uint32_t>(residents_.size()); }
    template <class Visit>
    void for_each_row(std::uint32_t slot, const Visit& visit) const {
        for (const Item& item : residents_[slot].items) visit(rows_[item.row]);
    }
    [[nodiscard]] std::uint64_t bytes() const {
        return rows_.size() * sizeof(ItemRow) + instances_.size() * sizeof(InstanceRow);
    }

    OneOffs& one_offs() { return one_offs_; }
    /// The row and the tree of an instance's item, if there still is such an item.
    [[nodiscard]] std::optional<std::pair<std::uint32_t, TreeKey>> find(std::uint64_t identity) const;
    /// Moves it to the tree that differs only in this.
    void set_merging(std::uint64_t identity, Merging merging);

    /// For items of no instance: patches, plants and merged meshes. Their owner keeps them in trees, and then calls
    /// `upload`.
    std::uint32_t add_loose() { return slots_.take(); }
    void set_loose(std::uint32_t item, const ItemRow& row, const WorldBox& box);
    void remove_loose(std::uint32_t item) { slots_.give_back(item); }
    void upload(gpu::Frame& frame);
    Groups& groups() { return groups_; }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    [[nodiscard]] const Table<ItemRow>& rows() const { return rows_; }
    [[nodiscard]] const Table<InstanceRow>& instances() const { return instances_; }
    /// Of an item whose row has a pose.
    [[nodiscard]] const ItemPose& pose(std::uint32_t item) const { return poses_[item]; }
    /// Shared, since a view may be asked what it shows after the scene is gone.
    [[nodiscard]] std::shared_ptr<const std::vector<Tenant>> tenants() const { return tenants_; }
    /// Shared, so that a view can tell one scene's from the next one's.
    [[nodiscard]] const std::shared_ptr<Disturbances>& disturbances() const { return disturbances_; }
    [[nodiscard]] std::uint64_t updates() const { return updates_; }

private:
    struct Item {
        const glm::dmat4* to_instance = nullptr;  ///< Null stands for the identity, which is the usual case.
        GroupSpot spot{};
        GroupTree* tree = nullptr;
        std::uint64_t rank = 0;
        std::uint32_t row = 0;
        Mobility mobility = Mobility::fixed;
        bool casts_shadow = false;
        bool mirrored = false;
    };
    /// What one slot of the scene's instances has here.
    struct Resident {
        std::vector<Item> items;
        std::shared_ptr<Performance> performance;
        std::uint64_t moved_in = 0;  ///< The last update that did.
        DrawLayer layer = DrawLayer::world;
        bool timed = false;
        bool reshapes = false;
    };
    /// The transforms from a model's parts to its instance, each unless it is the identity.
    using PartTransforms = std::vector<std::optional<glm::dmat4>>;
    struct MoveResults;

    void place_all(const Sources& sources, std::span<const std::uint32_t> slots);
    /// @returns how many items the instance has now.
    std::size_t place(const Sources& sources, InstanceId id);
    /// As the first of the instance's items. `row` has what all of those share. @returns its row.
    std::uint32_t place_impostor(const Sources& sources, InstanceId id, const Impostor& impostor, ItemRow row,
                                 const glm::dmat4& to_world);
    /// `mesh` is null for one that cannot be merged.
    void put(std::uint32_t slot, std::size_t index, Item item, const ItemRow& row, const WorldBox& box,
             const scene::SharedMesh& mesh);
    void disturb(const Item& item);
    static glm::dmat4 matrix_of(const Sources& sources, const Instance& instance, DrawLayer layer);
    /// Sets the row's zone. @returns its box.
    static WorldBox locate(const Sources& sources, const Resident& resident, const Instance& instance, ItemRow& row,
                           const glm::dmat4& to_world);
    [[nodiscard]] GroupSpot spot_of(const WorldBox& box, Mobility mobility) const;

    void add_restless(const Sources& sources, InstanceChanges& changes);
    /// @returns the instances that must be placed anew after all.
    std::vector<std::uint32_t> move_all(const Sources& sources, std::span<const std::uint32_t> slots);
    void move(const Sources& sources, std::uint32_t slot, MoveResults& results);

    Grid grid_;
    double units_per_metre_;
    Groups groups_;
    Table<ItemRow> rows_;
    Table<InstanceRow> instances_;
    Slots slots_;
    OneOffs one_offs_;
    Palettes palettes_;
    std::vector<Resident> residents_;
    std::vector<ItemPose> poses_;
    std::vector<PartTransforms> models_;
    /// The residents that can move without an edit of their own: by keys, joints, poses or dynamic meshes.
    std::set<std::uint32_t> restless_;
    std::set<std::uint32_t> followers_;  ///< Of the camera.
    double time_ = 0;
    /// They join their trees last, so that no other edit searches a leaf that has swollen.
    std::vector<std::pair<GroupTree*, GroupMember>> arrivals_;
    std::shared_ptr<std::vector<Tenant>> tenants_ = std::make_shared<std::vector<Tenant>>();
    std::shared_ptr<Disturbances> disturbances_ = std::make_shared<Disturbances>();
    std::uint64_t updates_ = 0;
};

/// Tells apart the items that lie in one spot.
inline std::uint64_t item_identity(std::uint32_t instance, std::size_t index) {
    return std::uint64_t{instance} << 32U | index;
}

}  // namespace highvane::render
