// One scene as one renderer holds it on the device. An update costs what changed since the last.
#pragma once

#include <highvane/settings.h>

#include "render/lights/table.h"
#include "render/memory/arrivals.h"
#include "render/memory/budget.h"
#include "render/merging/merger.h"
#include "render/sprites/table.h"
#include "render/tables/items.h"
#include "render/tables/stand_in.h"
#include "render/terrain/meadows.h"
#include "render/terrain/terrains.h"

namespace highvane::render {

class Tables {
public:
    Tables(gpu::Device& device, const Space& space, const Cache& cache)
        : storage_{&device, cache},
          geometry_(storage_),
          materials_(storage_),
          impostors_(storage_, geometry_),
          performances_(storage_),
          rooms_(storage_, space),
          zones_(storage_, rooms_),
          items_(storage_, space),
          merger_({geometry_, materials_, impostors_, zones_, items_}),
          lights_(storage_, space),
          terrains_(storage_, {geometry_, materials_, impostors_, zones_, items_}),
          meadows_(storage_, {geometry_, materials_, impostors_, zones_, items_}),
          sprites_(storage_, materials_.images()),
          budget_(storage_.purse, {geometry_, materials_, impostors_, zones_, items_}) {}

    void update(gpu::Frame& frame, const Shot& shot);
    /// The fixed instances that the last update found moved for the first time.
    [[nodiscard]] std::span<const InstanceId> misplaced() const { return misplaced_; }

    /// Declares all of the tables and the geometry at once.
    [[nodiscard]] gpu::Use use(gpu::Access access) const { return {*storage_.hazards, access}; }
    [[nodiscard]] const Cache& cache() const { return storage_.cache; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    [[nodiscard]] const Impostors& impostors() const { return impostors_; }
    /// The head of an item's material, or of its impostor.
    [[nodiscard]] const MaterialHead& head_of(const ItemRow& item) const {
        return ((item.flags & item_is_impostor) != 0 ? impostors_.heads() : materials_.heads())[item.material];
    }
    Performances& performances() { return performances_; }
    [[nodiscard]] const StandIn& stand_in() const { return stand_in_.value(); }
    [[nodiscard]] const Items& items() const { return items_; }
    [[nodiscard]] const Rooms& rooms() const { return rooms_; }
    [[nodiscard]] const Zones& zones() const { return zones_; }
    Zones& zones() { return zones_; }
    [[nodiscard]] const LightTable& lights() const { return lights_; }
    [[nodiscard]] const Terrains& terrains() const { return terrains_; }
    [[nodiscard]] const Meadows& meadows() const { return meadows_; }
    Meadows& meadows() { return meadows_; }
    [[nodiscard]] const SpriteTable& sprites() const { return sprites_; }
    [[nodiscard]] const Budget& budget() const { return budget_; }
    /// Counts the updates in which an item may have changed its shape though its row did not.
    [[nodiscard]] std::uint64_t shape_edits() const { return shape_edits_; }
    [[nodiscard]] const Groups& groups() const { return items_.groups(); }

private:
    void find_misplaced(const Shot& shot);

    Storage storage_;
    Geometry geometry_;
    Materials materials_;
    Impostors impostors_;
    Performances performances_;
    Rooms rooms_;
    Zones zones_;
    Items items_;
    Merger merger_;
    LightTable lights_;
    Terrains terrains_;
    Meadows meadows_;
    SpriteTable sprites_;
    Arrivals arrivals_;
    Budget budget_;
    std::uint64_t shape_edits_ = 0;
    std::optional<StandIn> stand_in_;
    std::vector<InstanceId> misplaced_;
    std::vector<ModelId> models_;  ///< What each slot held at the last update.
    std::vector<SkeletonId> skeletons_;
    std::vector<ClipId> clips_;
    scene::Cursor model_cursor_{};
    scene::Cursor instance_cursor_{};
    scene::Cursor move_cursor_{};
    scene::Cursor fixed_move_cursor_{};
    scene::Cursor skeleton_cursor_{};
    scene::Cursor clip_cursor_{};
};

}  // namespace highvane::render
