#include "render/visibility/host_culler.h"

#include "render/cells/sight.h"
#include "render/visibility/viewpoints.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace highvane::render {
namespace {

Ordered list_for(const BatchKey& key) {
    if (key.state.layer != DrawLayer::world)
        return key.state.layer == DrawLayer::background ? Ordered::background : Ordered::foreground;
    return key.state.blending == scene::Blending::none && key.state.priority < 0 ? Ordered::underlays
                                                                                 : Ordered::overlays;
}

/// Effects count as blended, with a priority of 0.
float depth_among_effects(const scene::DrawState& state, float depth) {
    constexpr float far = std::numeric_limits<float>::infinity();
    if (state.blending == scene::Blending::none || state.priority < 0) return far;
    if (state.priority > 0) return -far;
    return state.depth_offset != 0 ? far : depth;
}

ItemRow as_it_stands(const Tables& tables, const Lens& lens, const ItemRow& item) {
    return (item.flags & item_is_plant) != 0 ? planted_item(lens, item, tables.meadows().plants()[item.detail]) : item;
}

uint steps_of_patch(const Tables& tables, const Lens& lens, const ItemRow& item) {
    const ChunkRow& chunk = tables.geometry().chunks()[item.chunk];
    return patch_level(lens, shape_of(lens, item.to_cell, item.cell, 1, chunk.center, chunk.extent), chunk.errors);
}

DrawRecord record_for(const Tables& tables, const Lens& lens, const ItemRow& item, uint level) {
    if ((item.flags & item_is_patch) == 0)
        return record_of(lens, as_it_stands(tables, lens, item), tables.head_of(item), level);
    const PatchRow& patch = tables.terrains().patches()[item.detail];
    uvec4 around(0);
    for (int side = 0; side < 4; ++side) {
        const uint neighbour = patch.neighbours[side];
        if (neighbour != no_neighbour) around[side] = steps_of_patch(tables, lens, tables.items().rows()[neighbour]);
    }
    return patch_record(lens, item, patch, tables.terrains().rows()[patch.terrain_row],
                        steps_of_patch(tables, lens, item), around);
}

template <class T>
std::uint32_t length_of(const std::vector<T>& values) {
    return static_cast<std::uint32_t>(values.size());
}

}  // namespace

void HostCuller::cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan,
                      const Transients& transients, const EffectsBehind& behind) {
    transient_buffers_ = &transients.buffers();
    sight_ = shot.sight != nullptr && shot.sight->culls ? shot.sight : nullptr;
    camera_ = &plan.viewpoints.front();
    clip_rows_ = transpose(shot.eye.to_clip());
    records_.clear();
    commands_.clear();
    tallies_.clear();
    batches_.clear();
    planned_.clear();
    direct_ = !shot.settings.gpu_culling;
    if (direct_) add_planned(tables, plan);
    add_ordered(shot, tables, plan, transients, behind);

    frame.replace<DrawRecord>(buffers_.records, records_);
    if (direct_ || commands_.empty()) return;
    frame.replace<gpu::DrawCommand>(buffers_.commands, commands_);
    frame.replace<gpu::DrawTally>(buffers_.tallies, tallies_);
}

void HostCuller::cull_group(const Tables& tables, const Viewpoint& viewpoint, const Job& job, const GroupNode& leaf,
                            std::vector<Drawn>& drawn) const {
    const Lens& lens = viewpoint.lens;
    const GroupRow& group = tables.groups().rows()[leaf.group];
    const std::size_t first = drawn.size();
    std::array<uint, group_capacity> smallness{};
    uvec4 small_areas(0);
    for (const GroupMember& member : leaf.members) {
        const ItemRow& item = tables.items().rows()[member.item];
        if ((item.layers & lens.layers) == 0) continue;
        if (job.side != always_shown) {
            const ItemRow& impostor = tables.items().rows()[tables.groups().links()[member.item].item];
            if (!is_shown(lens, job.side, impostor.cell, offset_of(impostor.to_cell), impostor.scale)) continue;
        }
        const ChunkRow& chunk = tables.geometry().chunks()[item.chunk];
        const PosedPart* posed = nullptr;
        if (item.pose != Address{}) {
            const ItemPose& pose = tables.items().pose(member.item);
            posed = &pose.performance->parts[pose.part];
            if (posed->stretch == 0) continue;
        }
        const ItemRow placed = as_it_stands(tables, lens, item);
        if (placed.scale == 0 && (item.flags & item_is_plant) != 0) continue;
        const Shape shape = posed != nullptr
                                ? posed_shape(lens, item.to_cell, item.cell, item.scale, *posed)
                                : shape_of(lens, placed.to_cell, item.cell, placed.scale, chunk.center, chunk.extent);
        const float mesh_pixels = max(chunk.mesh_size * shape.zoom, shape.pixels);
        const uint size = size_class(lens, mesh_pixels);
        if (size < size_classes) small_areas[static_cast<int>(size)] += area_steps(mesh_pixels);

        if (shape.far_side < job.nearest || shape.far_side >= job.farthest || !reaches(viewpoint, shape.box)) continue;
        if (sight_ != nullptr && &viewpoint == camera_ && !sight_->shows(item.flags, clip_rows_, shape.box)) continue;
        smallness.at(drawn.size() - first) = size;
        drawn.push_back({&item, &chunk, posed, level_for(lens, shape.zoom, chunk.errors), shape.box.center, nullptr,
                         member.key.back(), &lens});
    }

    const uint dropped = classes_dropped(small_areas, group_budget(lens, group));
    std::size_t kept = first;
    for (std::size_t i = first; i < drawn.size(); ++i) {
        if (smallness.at(i - first) >= dropped) drawn[kept++] = drawn[i];
    }
    drawn.resize(kept);
}

void HostCuller::add_planned(const Tables& tables, const Plan& plan) {
    std::vector<Drawn> drawn;
    auto job = plan.jobs.begin();
    for (std::size_t viewpoint = 0; viewpoint < plan.shares.size(); ++viewpoint) {
        planned_.push_back({length_of(batches_), plan.shares[viewpoint].batches.count});
        for (const Batch& batch : plan.shares[viewpoint].batches.of(plan.batches)) {
            open_batch(batch.key);
            for (; job != plan.jobs.end() && job->batch == batch.tally; ++job) {
                drawn.clear();
                cull_group(tables, plan.viewpoints[viewpoint], *job, *plan.leaves[job - plan.jobs.begin()], drawn);
                std::ranges::stable_sort(drawn, std::greater{}, &Drawn::level);
                add(tables, drawn, job->index_set);
            }
        }
    }
}

void HostCuller::add_ordered(const Shot& shot, const Tables& tables, const Plan& plan, const Transients& transients,
                             const EffectsBehind& behind) {
    const Viewpoint& camera = plan.viewpoints.front();
    std::vector<Drawn> drawn;
    for (const auto& [key, leaf, viewpoint] : plan.ordered_groups) {
        const auto first = std::ssize(drawn);
        cull_group(tables, plan.viewpoints[viewpoint], {.farthest = std::numeric_limits<float>::infinity()}, *leaf,
                   drawn);
        for (auto each = drawn.begin() + first; each != drawn.end(); ++each) each->key = &key;
    }
    for (std::size_t index = 0; const auto& [key, item, chunk] : transients.items()) {
        const vec3 center =
            shape_of(camera.lens, item.to_cell, item.cell, item.scale, chunk.center, chunk.extent).box.center;
        drawn.push_back({&item, &chunk, nullptr, 0, center, &key, item_identity(no_index, index++), &camera.lens});
    }

    // Decals lie on opaque surfaces, so they come before other blended parts. Their order ignores the camera, or those
    // that overlap would swap as it moves.
    const vec3 forward = shot.eye.forward();
    std::ranges::sort(drawn, {}, [&](const Drawn& each) {
        const scene::DrawState& state = each.key->state;
        const bool blended = state.blending != scene::Blending::none;
        const bool decal = state.depth_offset != 0;
        const bool by_distance = !decal && (blended || !state.depth_write);
        const float distance = each.lens->w_row.w == 0 ? dot(each.center, each.center) : dot(each.center, forward);
        return std::tuple(blended, state.priority, by_distance, state.depth_offset, by_distance ? -distance : 0,
                          each.identity);
    });

    for (const Ordered which : {Ordered::background, Ordered::underlays, Ordered::overlays, Ordered::foreground}) {
        const std::uint32_t first = length_of(batches_);
        for (const BatchKey& key : plan.ordered_keys) {
            if (list_for(key) == which) open_batch(key);
        }
        for (std::uint32_t effects = 0; const Drawn& each : drawn) {
            if (list_for(*each.key) != which) continue;
            if (which == Ordered::overlays && behind)
                effects = std::max(effects, behind(depth_among_effects(each.key->state, dot(each.center, forward))));
            if (batches_.size() == first || batches_.back().key != *each.key ||
                batches_.back().effects_behind != effects)
                open_batch(*each.key);
            batches_.back().effects_behind = effects;
            add(tables, {&each, 1}, own_indices);
        }
        ordered_.at(static_cast<std::size_t>(which)) = {first, length_of(batches_) - first};
    }
}

void HostCuller::open_batch(const BatchKey& key) {
    batches_.push_back({.key = key, .first = length_of(commands_), .tally = length_of(tallies_)});
    tallies_.emplace_back();
}

void HostCuller::add(const Tables& tables, std::span<const Drawn> drawn, uint index_set) {
    Batch& batch = batches_.back();
    gpu::DrawTally& tally = tallies_.back();
    for (const Drawn& each : drawn) {
        const ItemRow item =
            each.posed != nullptr ? posed_item(*each.item, each.posed->carrier, each.posed->stretch) : *each.item;
        const ChunkRow& chunk = *each.chunk;
        const Lens& lens = *each.lens;
        const uint steps =
            index_set == sorted_indices ? sorted_set_of(chunk.has_orders, item.to_cell, each.center) : index_set;
        const uvec2 range = chunk.ranges.at(each.level) + uvec2(chunk.proxy_offset * steps, 0);
        if (lens.instancing != 0 && batch.most > 0 && commands_.back().first_index == range.x) {
            ++commands_.back().instance_count;
        } else {
            commands_.push_back({range.y, 1, range.x, chunk.vertex_offset, length_of(records_)});
            tally.commands = ++batch.most;
        }
        records_.push_back(record_for(tables, lens, item, each.level));
        ++tally.instances;
        if (batch.key.state.topology == Topology::triangles) tally.triangles += range.y / 3;
    }
}

DrawList HostCuller::list_of(Span batches) const {
    return {.batches = batches.of(batches_),
            .buffers = &buffers_,
            .direct = direct_ ? commands_ : std::span<const gpu::DrawCommand>{},
            .transients = transient_buffers_};
}

}  // namespace highvane::render
