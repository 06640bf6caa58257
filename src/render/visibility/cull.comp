// Culls one group for one view, with a thread for each member. What remains is written as records, sorted by level of
// detail and then as in the group, with one command for each run of copies. Ranks come from bit masks, so the order
// is the same on every run and every device.
#include "render/visibility/cull_inputs.glsl"
// Needs the inputs.
#include "render/visibility/occlusion.glsl"

layout(local_size_x = group_capacity) in;

BUFFER_OF(Records, DrawRecord, 16);
BUFFER_OF(History, uint, 4);

const uint mask_words = group_capacity / 32;
/// An item with no history is drawn early if it is at least this many pixels across, since it may well hide others.
const float occluder_pixels = 64;

const uvec4 around_shifts = uvec4(10, 20, 0, 10);

shared Job job;
shared uint member_count;
shared float budget;
shared uint small_areas[size_classes];
shared uint level_masks[chunk_levels * mask_words];  // The coarsest level first.
shared uint mask_ranks[chunk_levels * mask_words];
shared uint drawn_count;
shared uint drawn_meshes[group_capacity];
shared uint drawn_items[group_capacity];
shared uvec2 drawn_levels[group_capacity];  // For a patch, its own steps and those around it, in ten bits each.
shared uint run_starts[mask_words];
shared uint triangle_count;

#define LENS viewpoints[task.viewpoint].lens
#define ITEM ROW(ItemRow, cull.items, item)
#define CHUNK ROW(ChunkRow, cull.chunks, chunk)

bool through_gate(OrientedBox box) {
    if (cull.gate == Address(0)) return true;
    const vec4 reaches = vec4(Gates(cull.gate).at[0].reaches) * (2.0 / gate_steps) - 1;
    return shows_in(vec4(-reaches.xy, reaches.zw), transpose(cull.to_clip), box);
}

bool through_portals(uint flags, OrientedBox box) {
    if (task.is_camera == 0 || cull.zone_views == Address(0)) return true;
    const uint zone = flags >> zone_shift;
    vec4 rectangle = (flags & zone_lacks_outside) == 0 ? cull.outside_view : no_rectangle();
    for (uint low = 0, high = zone == 0 ? 0 : cull.zone_view_count; low < high;) {
        const uint middle = (low + high) / 2;
        const uint found = ZoneViews(cull.zone_views).at[middle].zone;
        if (found == zone) rectangle = around_both(rectangle, ZoneViews(cull.zone_views).at[middle].rectangle);
        if (found <= zone) low = middle + 1;
        if (found >= zone) high = middle;
    }
    return shows_in(rectangle, transpose(cull.to_clip), box);
}

ItemRow planted(ItemRow row) {
    return planted_item(LENS, row, ROW(PlantRow, cull.plants, row.detail));
}

/// One loop serves a patch and its neighbours, so that each gets the same level whichever of them asks.
void patch_levels_of(uint own_item, out uint own, out uvec4 around) {
    const uint detail = ROW(ItemRow, cull.items, own_item).detail;
    uvec4 items = ROW(PatchRow, cull.patches, detail).neighbours;
    uint item = own_item;
    own = 0;
    around = uvec4(0);
    [[dont_unroll]] for (uint turn = 0; turn < 5; ++turn) {
        uint level = 0;
        if (item != no_neighbour) {
            const uint chunk = ITEM.chunk;
            level =
                patch_level(LENS, shape_of(LENS, ITEM.to_cell, ITEM.cell, 1, CHUNK.center, CHUNK.extent), CHUNK.errors);
        }
        own = around.x;
        around = uvec4(around.yzw, level);
        item = items.x;
        items = items.yzwx;
    }
}

/// Leaves `member_count` at 0 if the group as a whole needs no drawing in this phase.
void open_job(uint job_index) {
    job = Jobs(cull.jobs).at[job_index];
    const GroupRow group = ROW(GroupRow, cull.groups, job.group);
    bool visible = true;
    if (task.phase == early_phase)
        visible = History(cull.group_history).at[job.group] != verdict(cull.frame - 1, false);
    if (task.phase == late_phase) {
        visible = !occluded(upright_box(from_eye(LENS, group.cell, group.center), group.extent * 1.0001));
        History(cull.group_history).at[job.group] = verdict(cull.frame, visible);
    }
    member_count = visible ? group.count : 0;
    budget = group_budget(LENS, group);
    triangle_count = 0;
    if (!visible) Tallies(cull.job_tallies).at[job_index] = DrawTally(0, 0, 0, 0);
}

bool in_frustum(OrientedBox box) {
    bool inside = true;
    UNROLLED for (uint plane = 0; plane < max_planes; ++plane) {
        const bool out_here = outside(viewpoints[task.viewpoint].planes[plane], box);
        inside = inside && !out_here;
    }
    const TileSpan span = tiles_under(viewpoints[task.viewpoint].to_tiles, box);
    for (uint row = span.first_row; inside && row < span.end_row; ++row) {
        if ((viewpoints[task.viewpoint].tile_rows[row / 4][row % 4] & span.columns) != 0) return true;
    }
    return false;
}

bool on_its_side(uint part) {
    if (job.side == always_shown) return true;
    const uint item = ROW(ImpostorLink, cull.impostor_links, part).item;
    return is_shown(LENS, job.side, ITEM.cell, offset_of(ITEM.to_cell), ITEM.scale);
}

/// Most of a street is, and then the early phase need read nothing else.
bool was_hidden(uint item) {
    bool hidden = false;
    if (task.phase == early_phase) hidden = History(cull.item_history).at[item] == verdict(cull.frame - 1, false);
    return hidden;
}

bool belongs_to_phase(uint item, OrientedBox box, float pixels) {
    if (task.phase == only_phase) return true;
    const uint last = History(cull.item_history).at[item];
    if (task.phase == early_phase) {
        const bool early = last == verdict(cull.frame - 1, true) || pixels >= occluder_pixels;
        if (early) History(cull.item_history).at[item] = verdict(cull.frame, true);
        return early;
    }
    const bool visible = !occluded(box);
    History(cull.item_history).at[item] = verdict(cull.frame, visible);
    return visible && last != verdict(cull.frame, true);
}

uint bits_below(uint word, uint bit) {
    return bitCount(word & ((1U << bit) - 1));
}

void rank_masks() {
    uint sum = 0;
    for (uint word = 0; word < level_masks.length(); ++word) {
        mask_ranks[word] = sum;
        sum += bitCount(level_masks[word]);
    }
    drawn_count = sum;
}

void write_record(uint rank) {
    const uint item = drawn_items[rank];
    const uvec2 levels = drawn_levels[rank];
    ItemRow row = ITEM;
    if (row.pose != Address(0))
        row = posed_item(row, PosedParts(row.pose).at[0].carrier, PosedParts(row.pose).at[0].stretch);
    if ((row.flags & item_is_plant) != 0) row = planted(row);
    DrawRecord record;
    if ((row.flags & item_is_patch) != 0) {
        const PatchRow tile = ROW(PatchRow, cull.patches, row.detail);
        record = patch_record(LENS, row, tile, TerrainRowPage(tile.terrain).at[0], levels.x & 1023,
                              levels.xxyy >> around_shifts & 1023);
    } else {
        const Address heads = (row.flags & item_is_impostor) != 0 ? cull.impostor_heads : cull.materials;
        record = record_of(LENS, row, ROW(MaterialHead, heads, row.material), levels.x);
    }
    Records(cull.records).at[task.first_record + job.first_record + rank] = record;
}

void write_command(uint rank) {
    uint run = 0, end = drawn_count;
    UNROLLED for (uint word = 0; word < mask_words; ++word) {
        const uint starts = run_starts[word];
        const uint up_to_here = word < rank / 32 ? ~0U : word == rank / 32 ? (2U << rank % 32) - 1 : 0;
        run += bitCount(starts & up_to_here);
        if ((starts & ~up_to_here) != 0) end = min(end, word * 32 + findLSB(starts & ~up_to_here));
    }
    const uint chunk = drawn_meshes[rank] / (chunk_levels * index_sets);
    const uint index_set = drawn_meshes[rank] / chunk_levels % index_sets;
    const uvec2 range = CHUNK.ranges[drawn_meshes[rank] % chunk_levels];
    DrawCommands(cull.job_commands).at[job.first_record + run - 1] =
        DrawCommand(range.y, end - rank, range.x + CHUNK.proxy_offset * index_set, CHUNK.vertex_offset,
                    task.first_record + job.first_record + rank);
    atomicAdd(triangle_count, range.y / 3 * (end - rank));
}

void main() {
    if (job_number() >= task.job_count) return;
    const uint job_index = task.first_job + job_number();
    const uint thread = gl_LocalInvocationIndex;
    if (is_closed(cull.gate)) {
        if (thread == 0) Tallies(cull.job_tallies).at[job_index] = DrawTally(0, 0, 0, 0);
        return;
    }
    if (thread == 0) open_job(job_index);
    if (thread < level_masks.length()) level_masks[thread] = 0;
    if (thread < mask_words) run_starts[thread] = 0;
    if (thread < size_classes) small_areas[thread] = 0;
    barrier();
    if (member_count == 0) return;

    uint item = 0, chunk = 0, flags = 0, smallness = size_classes;
    Shape shape;
    bool drawn = false;
    if (thread < member_count)
        item = ROW(MemberRow, cull.members, job.group * member_rows_a_group + thread / 4).items[thread % 4];
    bool candidate = thread < member_count;
    if (candidate) candidate = !was_hidden(item);
    if (candidate && on_its_side(item)) {
        chunk = ITEM.chunk;
        drawn = (ITEM.layers & LENS.layers) != 0;
        const Address pose = ITEM.pose;
        flags = ITEM.flags;
        if ((flags & item_is_plant) != 0) {
            const ItemRow row = planted(ITEM);
            shape = shape_of(LENS, row.to_cell, row.cell, row.scale, CHUNK.center, CHUNK.extent);
            drawn = drawn && row.scale > 0;
        } else if (pose == Address(0)) {
            shape = shape_of(LENS, ITEM.to_cell, ITEM.cell, ITEM.scale, CHUNK.center, CHUNK.extent);
        } else {
            shape = posed_shape(LENS, ITEM.to_cell, ITEM.cell, ITEM.scale, PosedParts(pose).at[0]);
            drawn = drawn && shape.zoom > 0;
        }
        if (drawn && shape.pixels < LENS.small_size) {
            const float mesh_pixels = max(CHUNK.mesh_size * shape.zoom, shape.pixels);
            smallness = size_class(LENS, mesh_pixels);
            if (smallness < size_classes) atomicAdd(small_areas[smallness], area_steps(mesh_pixels));
        }
        drawn = drawn && shape.far_side >= job.nearest && shape.far_side < job.farthest && in_frustum(shape.box) &&
                through_gate(shape.box) && through_portals(flags, shape.box);
    }
    barrier();

    uint level = 0;
    const uvec4 areas = uvec4(small_areas[0], small_areas[1], small_areas[2], small_areas[3]);
    // The early phase has not seen the whole group, so it leaves all that is small to the late one.
    const uint dropped = task.phase == early_phase ? size_classes : classes_dropped(areas, budget);
    drawn = drawn && smallness >= dropped && belongs_to_phase(item, shape.box, shape.pixels);
    uint steps = 0;
    uvec4 steps_around = uvec4(0);
    const bool is_patch = (flags & item_is_patch) != 0;
    if (drawn && is_patch) patch_levels_of(item, steps, steps_around);
    if (drawn) level = is_patch ? steps / steps_a_level : level_for(LENS, shape.zoom, CHUNK.errors);
    const uint word = (chunk_levels - 1 - level) * mask_words + thread / 32;
    if (drawn) atomicOr(level_masks[word], 1U << thread % 32);
    barrier();
    if (thread == 0) rank_masks();
    barrier();

    if (drawn) {
        const uint rank = mask_ranks[word] + bits_below(level_masks[word], thread % 32);
        uint index_set = job.index_set;
        if (index_set == sorted_indices) index_set = sorted_set_of(CHUNK.has_orders, ITEM.to_cell, shape.box.center);
        drawn_meshes[rank] = (chunk * index_sets + index_set) * chunk_levels + level;
        const uvec4 around = steps_around << around_shifts;
        drawn_items[rank] = item;
        drawn_levels[rank] = uvec2((is_patch ? steps : level) | around.x | around.y, around.z | around.w);
    }
    barrier();
    // By rank, so that the threads with work to do run together.
    if (thread < drawn_count) write_record(thread);
    const bool starts_run = thread < drawn_count &&
                            (thread == 0 || LENS.instancing == 0 || drawn_meshes[thread] != drawn_meshes[thread - 1]);
    if (starts_run) atomicOr(run_starts[thread / 32], 1U << thread % 32);
    barrier();
    if (starts_run) write_command(thread);
    barrier();

    if (thread != 0) return;
    uint runs = 0;
    UNROLLED for (uint each = 0; each < mask_words; ++each) runs += bitCount(run_starts[each]);
    Tallies(cull.job_tallies).at[job_index] = DrawTally(runs, drawn_count, triangle_count, 0);
}
