#include "render/terrain/terrains.h"

#include "render/tables/halves.h"
#include "render/tables/placement.h"

#include <tbb/parallel_for_each.h>

namespace highvane::render {
namespace {

const scene::Land& land_in(const Shot& shot, std::uint32_t slot) {
    return shot.scene.terrains[shot.scene.terrains.id_at(slot)];
}

/// `around` is the most of its neighbours' errors. No side is then much coarser than the patch, which would leave
/// slivers.
std::array<vec4, chunk_levels / 4> errors_to_choose_by(const LevelErrors& own, const LevelErrors& around) {
    // A level's worst place may be this much further off than its error says, as with meshes.
    constexpr float leeway = 1.6F;
    // Each level needs some distance to slide to the next in.
    constexpr float least_ratio = 1.3F;
    std::array<vec4, chunk_levels / 4> errors{};
    errors.fill(vec4(std::numeric_limits<float>::infinity()));
    float error = errors[0][0] = 0;
    for (uint level = 1; level < patch_levels; ++level) {
        error = max(error * least_ratio, max(own.at(level), around.at(level - 1)) / leeway);
        errors.at(level / 4)[static_cast<int>(level % 4)] = error;
    }
    return errors;
}

}  // namespace

std::vector<WorldBox> Terrains::update(gpu::Frame& frame, const Shot& shot, std::span<const WorldBox> rezoned) {
    std::vector<WorldBox> changed;
    for (const std::uint32_t slot : shot.scene.terrains.changes().read(cursor_)) replace(shot, slot, changed);
    if (tiles_.empty() && changed.empty()) return changed;
    read_edits(shot, changed);
    for (const WorldBox& box : rezoned) {
        WorldBox& on_ground = changed.emplace_back();
        for (const glm::dvec3& corner : {box.min, box.max}) on_ground.add(scene::to_ground(corner, shot.scene.space));
    }
    if (!changed.empty()) frame.flush_uploads();
    if (!grid_) {
        grid_ = stores_.geometry.request(std::make_shared<const Mesh>(patch_grid()), {}, Keeping::lasting);
        stores_.geometry.upload(frame, {});
    }

    std::set<PatchOf> stale;
    for (auto& [slot, tile] : tiles_) refresh(frame, shot, slot, changed, stale);
    rows_.upload(frame);
    if (stale.empty() && changed.empty()) return changed;
    for (auto first = stale.begin(); first != stale.end();) {
        const Tiling tiling(shot.scene, first->terrain);
        for (const std::uint32_t slot = first->terrain; first != stale.end() && first->terrain == slot; ++first)
            write(shot, tiling, *first);
    }
    for (const WorldBox& box : changed) stores_.items.disturbances()->add(scene::to_world(box, shot.scene.space));
    frame.flush_uploads();
    patches_.upload(frame);
    stores_.geometry.upload(frame, {});
    stores_.items.upload(frame);
    return changed;
}

void Terrains::replace(const Shot& shot, std::uint32_t slot, std::vector<WorldBox>& changed) {
    if (const auto old = tiles_.find(slot); old != tiles_.end()) {
        WorldBox& gone = changed.emplace_back();
        for (const Patch& patch : old->second.patches) {
            gone.add(patch.box);
            patch.tree->erase(patch.key);
            stores_.items.remove_loose(patch.item);
            stores_.geometry.remove_chunk(patch.chunk);
            patch_slots_.give_back(patch.row);
        }
        tiles_.erase(old);
    }
    if (!shot.scene.terrains.id_at(slot)) return;
    const scene::Land& land = land_in(shot, slot);
    Tile& tile = tiles_.try_emplace(slot, heap_, stores_.materials.images(), land).first->second;
    for (int count = land.patch_counts().x * land.patch_counts().y; count > 0; --count)
        tile.patches.push_back({stores_.items.add_loose(), stores_.geometry.add_chunk({}), patch_slots_.take()});
    changed.push_back(land.box);
}

void Terrains::read_edits(const Shot& shot, std::vector<WorldBox>& changed) {
    for (auto& [slot, tile] : tiles_) {
        const scene::Land& land = land_in(shot, slot);
        for (const std::uint32_t index : land.edited_patches.read(tile.edits)) {
            changed.push_back(land.box_of(land.patch_at(index)));
            changed.back().add(tile.patches[index].box);
        }
    }
}

void Terrains::refresh(gpu::Frame& frame, const Shot& shot, std::uint32_t slot, std::span<const WorldBox> changed,
                       std::set<PatchOf>& stale) {
    const scene::Land& land = land_in(shot, slot);
    Tile& tile = tiles_.at(slot);
    // This takes in the patches next to a change too, here and in other tiles, whose normals and levels depend on it.
    std::set<std::uint32_t> touched;
    for (const WorldBox& box : changed) {
        if (!near_in_plan(box, land.box, land.spacing.x)) continue;
        const auto sample = [&](const glm::dvec3& point, double more) -> glm::ivec2 {
            const glm::dvec2 place = (glm::dvec2(point.x, point.z) - land.point_of({0, 0})) / land.spacing;
            return clamp(place + more, glm::dvec2(0), glm::dvec2(land.last()));
        };
        land.patches_with({sample(box.min, -0.5), sample(box.max, 1.5)}).each([&](glm::ivec2 patch) {
            touched.insert(land.patch_index(patch));
        });
    }
    std::vector<glm::ivec2> patches;
    patches.reserve(touched.size());
    for (const std::uint32_t index : touched) patches.push_back(land.patch_at(index));
    if (!patches.empty()) {
        tile.data.upload_samples(frame, land, Tiling(shot.scene, slot), patches);
        tbb::parallel_for_each(patches, [&](glm::ivec2 place) {
            Patch& patch = tile.patches[land.patch_index(place)];
            patch.errors = level_errors(land, place);
            patch.holed = false;
            const scene::GridSpan samples = land.samples_of(place);
            if (!land.terrain.holes.empty())
                scene::GridSpan{samples.first, samples.last - 1}.each(
                    [&](glm::ivec2 cell) { patch.holed = patch.holed || land.has_hole(cell); });
        });
    }
    if (tile.data.update_layers(frame, shot, land)) {
        patches.clear();
        scene::GridSpan{{0, 0}, land.patch_counts() - 1}.each([&](glm::ivec2 patch) { patches.push_back(patch); });
    }
    tbb::parallel_for_each(
        patches, [&](glm::ivec2 place) { tile.patches[land.patch_index(place)].layers = layers_on(land, place); });
    for (const glm::ivec2 patch : patches) stale.insert({slot, patch});
    rows_.set(slot, tile.data.row(land, shot.scene.space, stores_.items.grid()));
}

void Terrains::write(const Shot& shot, const Tiling& tiling, const PatchOf& which) {
    const Space& space = shot.scene.space;
    const auto patch_of = [&](const PatchOf& place) -> Patch& {
        return tiles_.at(place.terrain).patches[land_in(shot, place.terrain).patch_index(place.patch)];
    };
    const scene::Land& land = land_in(shot, which.terrain);
    Patch& patch = patch_of(which);
    patch.box = land.box_of(which.patch);

    PatchRow row{uvec4(no_neighbour), rows_.address_of(which.terrain), which.terrain, patch.layers, which.patch};
    LevelErrors around{};
    for (int side = 0; side < 4; ++side) {
        const std::optional<PatchOf> neighbour = tiling.neighbour(which.patch, side);
        if (!neighbour) continue;
        row.neighbours[side] = patch_of(*neighbour).item;
        std::ranges::transform(around, patch_of(*neighbour).errors, around.begin(), std::ranges::max);
    }
    patches_.set(patch.row, row);

    ChunkRow chunk = stores_.geometry.chunks()[grid_->chunks.front()];
    const uint first_index = chunk.ranges.front().x;
    chunk.center = vec3(0);
    chunk.extent = patch.box.extent();
    chunk.mesh_size = std::numeric_limits<float>::infinity();
    chunk.errors = errors_to_choose_by(patch.errors, around);
    for (uint level = 0; level < patch_levels; ++level)
        chunk.ranges.at(level) = grid_range(level) + uvec2(first_index, 0);
    stores_.geometry.set_chunk(patch.chunk, chunk);

    const WorldBox box = scene::to_world(patch.box, space);
    glm::dmat4 to_world(scene::ground_axes(space));
    to_world[3] = {box.center(), 1};
    ItemRow item{.chunk = patch.chunk,
                 .tint = to_halves(vec4(1)),
                 .instance = no_index,
                 .layers = land.terrain.layer_mask,
                 .flags = item_receives_shadow | item_is_patch | stores_.zones.around_ground(shot.scene, box),
                 .detail = patch.row};
    set_placement(item, to_world, stores_.items.grid());
    stores_.items.set_loose(patch.item, item, box);

    const scene::DrawState state{.masked = patch.holed, .terrain = true, .casts_shadow = land.terrain.casts_shadow};
    GroupTree& tree = stores_.items.groups().tree({{state, grid_->page}});
    // Its height is left out, so that an edit leaves it in its place. No instance has such an identity.
    const glm::dvec3 spot(patch.box.center().x, 0, patch.box.center().z);
    const GroupKey key = group_key(group_spot(spot, space.units_per_metre),
                                   item_identity(~which.terrain, land.patch_index(which.patch)));
    if (patch.tree == &tree) return tree.touch(key);
    if (patch.tree != nullptr) patch.tree->erase(patch.key);
    patch.tree = &tree;
    patch.key = key;
    tree.insert({key, 0, patch.item});
}

}  // namespace highvane::render
