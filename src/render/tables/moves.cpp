// The short way for instances of which only the place changed. It leaves their items in their trees, and uses all
// cores when there are many.
#include "render/tables/items.h"
#include "render/tables/placement.h"
#include "scene/hierarchy.h"

#include <tbb/parallel_for.h>

namespace highvane::render {

struct Items::MoveResults {
    struct Moved {
        Item* item;
        std::uint64_t identity;
        GroupSpot spot;
    };

    bool list_all = false;
    std::vector<std::uint32_t> rows;
    std::vector<Moved> listed;  ///< At least those that left their spots.
    std::vector<std::uint32_t> to_place;
};

WorldBox Items::locate(const Sources& sources, const Resident& resident, const Instance& instance, ItemRow& row,
                       const glm::dmat4& to_world) {
    const ChunkRow& chunk = sources.geometry.chunks()[row.chunk];
    const Box box = row.pose != Address{} ? resident.performance->reach
                                          : Box{chunk.center - chunk.extent, chunk.center + chunk.extent};
    row.flags &= ~zone_bits;
    if (sources.scene.cells.size() > 0 && resident.layer != DrawLayer::background)
        row.flags |= instance.cells.empty() ? sources.zones.around(sources.scene, {box, to_world})
                                            : sources.zones.named(instance.cells);
    return transformed(box, to_world);
}

glm::dmat4 Items::matrix_of(const Sources& sources, const Instance& instance, DrawLayer layer) {
    const glm::dmat4 own = scene::world_matrix(sources.scene, instance, sources.time);
    return layer == DrawLayer::world ? own : sources.eye.anchor(layer, sources.scene.space) * own;
}

/// Movers are sorted coarsely, so that most moves leave them in their place in the tree.
GroupSpot Items::spot_of(const WorldBox& box, Mobility mobility) const {
    return group_spot(box.center(), (mobility == Mobility::fixed ? 1.0 / 64 : 32) * units_per_metre_);
}

void Items::add_restless(const Sources& sources, InstanceChanges& changes) {
    const bool clocks_moved = std::exchange(time_, sources.time) != sources.time || changes.poses_edited;
    const bool stirred = clocks_moved || changes.meshes_reshaped;
    if (!stirred && followers_.empty()) return;
    for (const std::uint32_t slot : changes.moved) grown_to(residents_, slot).moved_in = updates_;
    for (const std::uint32_t slot : followers_) {
        if (std::exchange(residents_[slot].moved_in, updates_) != updates_) changes.moved.push_back(slot);
    }
    if (!stirred) return;
    for (const std::uint32_t slot : restless_) {
        const Resident& resident = residents_[slot];
        const bool restarted = changes.poses_edited && resident.performance && resident.performance->restarted;
        const bool due =
            restarted || (resident.timed && clocks_moved) || (resident.reshapes && changes.meshes_reshaped);
        if (due && resident.moved_in != updates_) changes.moved.push_back(slot);
    }
}

std::vector<std::uint32_t> Items::move_all(const Sources& sources, std::span<const std::uint32_t> slots) {
    constexpr std::size_t slots_a_task = 1024;
    // Finding the group of one item costs about as much as looking over this many.
    constexpr std::size_t items_a_search = 16;
    const bool bulk = slots.size() * items_a_search > rows_.size();
    std::vector<MoveResults> tasks((slots.size() + slots_a_task - 1) / slots_a_task, {.list_all = !bulk});
    tbb::parallel_for(std::size_t{0}, tasks.size(), [&](std::size_t task) {
        const auto rest = slots.subspan(task * slots_a_task);
        tasks[task].rows.reserve(slots_a_task);
        for (const std::uint32_t slot : rest.first(std::min(rest.size(), slots_a_task)))
            move(sources, slot, tasks[task]);
    });

    if (bulk) groups_.touch_movers();
    std::vector<std::uint32_t> to_place;
    for (const MoveResults& results : tasks) {
        rows_.mark(results.rows);
        to_place.insert(to_place.end(), results.to_place.begin(), results.to_place.end());
        for (const auto& [item, identity, spot] : results.listed) {
            const GroupKey key = group_key(item->spot, identity);
            if (std::exchange(item->spot, spot) == spot) {
                item->tree->touch(key);
                continue;
            }
            item->tree->erase(key);
            arrivals_.emplace_back(item->tree, GroupMember{group_key(spot, identity), item->rank, item->row});
        }
    }
    for (const auto& [tree, member] : std::exchange(arrivals_, {})) tree->insert(member);
    return to_place;
}

void Items::move(const Sources& sources, std::uint32_t slot, MoveResults& results) {
    Resident& resident = residents_[slot];
    if (resident.items.empty()) return;
    const Instance& instance = sources.scene.instances[sources.scene.instances.id_at(slot)];
    const glm::dmat4 to_world = matrix_of(sources, instance, resident.layer);
    bool flipped = false;
    for (std::size_t index = 0; index < resident.items.size(); ++index) {
        Item& item = resident.items[index];
        if (item.mobility == Mobility::fixed) continue;
        const glm::dmat4 matrix = item.to_instance != nullptr ? to_world * *item.to_instance : to_world;
        ItemRow& row = rows_.unmarked(item.row);
        flipped = set_placement(row, matrix, grid_) != item.mirrored || flipped;
        const WorldBox box = locate(sources, resident, instance, row, matrix);
        groups_.set_box(item.row, box);
        results.rows.push_back(item.row);
        const GroupSpot spot = spot_of(box, item.mobility);
        if (results.list_all || spot != item.spot) results.listed.push_back({&item, item_identity(slot, index), spot});
    }
    if (flipped) results.to_place.push_back(slot);
}

}  // namespace highvane::render
