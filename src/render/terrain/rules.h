// How terrain patches and plants are culled and placed. The CPU culler and the shaders both apply this.
//
// A patch is a grid whose level of detail is continuous: as it nears the next, its heights slide to that level's. Its
// sides follow the coarser of it and its neighbour, so both have the very same vertices there.
#ifndef HIGHVANE_RENDER_TERRAIN_RULES_H
#define HIGHVANE_RENDER_TERRAIN_RULES_H

#include "render/visibility/rules.h"

SHARED_BEGIN

SHARED_CONSTANT int cells_a_patch = 32;
SHARED_CONSTANT uint patch_levels = 6;
/// Levels are counted in steps, so that neighbours agree on them exactly and halves hold them.
SHARED_CONSTANT uint steps_a_level = 64;
SHARED_CONSTANT uint no_neighbour = 0xFFFFFFFFU;
SHARED_CONSTANT uint fetch_skip_id = 12;

/// Vertices are placed from an anchor, a sample near the camera, so that they are exact there and equal in all patches.
struct TerrainRow {
    ivec3 cell;    ///< With `offset`, the anchor at a height of 0.
    uint normals;  ///< This and the next two are textures with a texel for each sample.
    vec3 offset;
    uint colors;
    vec2 spacing;
    ivec2 anchor;
    ivec2 last;
    Address heights;
    Address layers;
    uint holes;
    uint all_layers;  ///< A bit for each.
};
SHARED_SIZE(TerrainRow, 80)

struct LayerRow {
    vec4 edges;  ///< The low and the high end of its slope, and of its height above the terrain's corner.
    vec3 tint;
    float roughness;
    vec2 sharpness;  ///< For slope and height, one over the width of an edge.
    vec2 phase;      ///< Its texture coordinates at the anchor.
    float repeats;   ///< A unit of length.
    uint color;
    uint normal;
    uint roughness_map;
    uint mask;
    float mottling;
    uvec2 unused;
};
SHARED_SIZE(LayerRow, 80)

struct PatchRow {
    uvec4 neighbours;  ///< Their items: before and after it across, and before and after it down.
    Address terrain;
    uint terrain_row;
    uint layers;  ///< A bit for each that may show. The lowest covers all of it.
    ivec2 place;
    uvec2 unused;
};
SHARED_SIZE(PatchRow, 48)

/// The corners of the triangle that a sample lies in at a coarser level, and their weights.
struct CellMix {
    ARRAY(ivec2, 3) corners;
    vec3 weights;
};

SHARED_FUNCTION CellMix cell_mix(ivec2 place, int step, ivec2 last) {
    const ivec2 start = place & ivec2(-step);
    const ivec2 end = min(start + step, last);
    const vec2 within = vec2(place - start) / vec2(max(end - start, 1));
    const float more = max(within.x, within.y);
    const float less = min(within.x, within.y);
    CellMix result;
    result.corners[0] = start;
    result.corners[1] = within.x > within.y ? ivec2(end.x, start.y) : ivec2(start.x, end.y);
    result.corners[2] = end;
    result.weights = vec3(1.0F - more, more - less, less);
    return result;
}

/// In steps.
SHARED_FUNCTION uint patch_level(IN(Lens) lens, IN(Shape) shape, IN(ARRAY(vec4, chunk_levels / 4)) errors) {
    const float sliding_from = 0.7F;
    const uint level = level_for(lens, shape.zoom, errors);
    const float next = errors[(level + 1U) / 4U][int((level + 1U) % 4U)];
    const float start = max(errors[level / 4U][int(level % 4U)], next * sliding_from);
    const float share = (lens.level_error / max(shape.zoom, 1e-30F) - start) / max(next - start, 1e-30F);
    const float steps = level + 1U < patch_levels ? clamp(share, 0.0F, 1.0F) * float(steps_a_level - 1U) : 0.0F;
    return level * steps_a_level + uint(steps);
}

/// `levels` are its neighbours', or 0 where it has none.
SHARED_FUNCTION DrawRecord patch_record(IN(Lens) lens, IN(ItemRow) item, IN(PatchRow) tile, IN(TerrainRow) terrain,
                                        uint level, uvec4 levels) {
    const vec3 anchor = from_eye(lens, terrain.cell, terrain.offset);
    DrawRecord record;
    UNROLLED for (int row = 0; row < 3; ++row) record.to_eye[row] = vec4(vec3(item.to_cell[row]), anchor[row]);
    record.normal_rows[0] = four_halves(vec4(max(levels, uvec4(level))));
    record.normal_rows[1] = four_halves(vec4(vec2(tile.place), float(level), 0.0F));
    record.normal_rows[2] = uvec2(0U);
    record.color = item.tint;
    record.material = tile.terrain;
    record.base_texture = tile.layers;
    record.instance = item.instance;
    record.pose = item.pose;
    record.layers = item.layers;
    record.flags = item.flags | level / steps_a_level << level_shift;
    return record;
}

struct PlantRow {
    vec3 root;   ///< From its item's cell.
    float size;  ///< The longest side of its box.
    float rank;  ///< Above 0 and up to 1: it is among this share of the plants that last the longest when thinned.
    float end;   ///< The distance by which it has shrunk away.
    float sway;
    float phase;
};
SHARED_SIZE(PlantRow, 32)

/// Shrinks, thins and sways a plant, by a change to its transform. So its bounds, its detail and its shadow all follow,
/// and no pixel is discarded. One that is gone has a scale of 0.
SHARED_FUNCTION ItemRow planted_item(IN(Lens) lens, ItemRow item, IN(PlantRow) plant) {
    const float away = length(from_eye(lens, item.cell, plant.root) - lens.eye);
    float growth = clamp((1.0F - away / plant.end) * 6.0F, 0.0F, 1.0F);
    if (lens.thinning_pixels > 0.0F) {
        // Those that stay keep that size on the screen, and so cover what all would have.
        const float share =
            plant.size * lens.pixels_a_unit / (lens.thinning_pixels * mix(max(away, 1e-12F), 1.0F, lens.w_row.w));
        growth *= clamp((min(share * share, 4.0F) / plant.rank - 1.0F) * 8.0F, 0.0F, 1.0F) / clamp(share, 1e-6F, 1.0F);
    }
    const float gust = 0.45F + 0.35F * sin(lens.wind_clock * 7.0F + plant.phase) +
                       0.2F * sin(lens.wind_clock * 17.0F + plant.phase * 2.3F);
    const vec3 lean = lens.wind * (plant.sway * gust);
    const vec4 rise = lens.up_axis == 1U ? item.to_cell[1] - vec4(0.0F, 0.0F, 0.0F, plant.root.y)
                                         : item.to_cell[2] - vec4(0.0F, 0.0F, 0.0F, plant.root.z);
    UNROLLED for (int row = 0; row < 3; ++row) {
        const vec4 root = vec4(0.0F, 0.0F, 0.0F, plant.root[row]);
        item.to_cell[row] = (item.to_cell[row] - root + rise * lean[row]) * growth + root;
    }
    item.scale *= growth * (1.0F + length(lean));
    item.flags &= ~item_is_plant;
    return item;
}

SHARED_END

#ifndef __cplusplus
BUFFER_OF(TerrainRowPage, TerrainRow, 16);
BUFFER_OF(PatchRowPage, PatchRow, 16);
BUFFER_OF(PlantRowPage, PlantRow, 16);
#endif

#endif
