// Lights as the device holds them, and which clusters they reach. The CPU binner and the shaders both apply this.
#ifndef HIGHVANE_RENDER_LIGHTS_RULES_H
#define HIGHVANE_RENDER_LIGHTS_RULES_H

#include "render/visibility/rules.h"

SHARED_BEGIN

SHARED_CONSTANT uint cluster_pixels = 32;
SHARED_CONSTANT uint cluster_slices = 64;
/// One thread bins this many slices of one tile.
SHARED_CONSTANT uint slices_a_slab = 8;
SHARED_CONSTANT uint bin_tile = 8;
SHARED_CONSTANT uint max_local_shadows = 16;
/// Every pixel tests this many lights, which cover the most of the view. It fetches nothing for them.
SHARED_CONSTANT uint max_near_lights = 12;
/// Only the first of them can have shadows, which keeps the shader small.
SHARED_CONSTANT uint max_near_shadows = 4;
/// In place of the start of a cluster's list: it has every light, in order.
SHARED_CONSTANT uint every_light = 0xFFFFFFFFU;

/// A light with none of these is read no further than its colour.
SHARED_CONSTANT uint light_is_spot = 1U, light_is_ambient = 2U, light_has_falloff = 4U, light_has_layers = 8U;
SHARED_CONSTANT uint light_only_shadows = 16U, light_has_shadow = 32U;
SHARED_CONSTANT uint light_is_confined = 64U;  ///< To the zone that its flags have, as an item's do.

/// Distances are in ranges, so the plain falloff is `(1 - x^4) / x^2`.
struct LightLook {
    vec3 color;
    uint flags;
    vec3 direction;
    float cone_scale;
    vec3 falloff;
    float cone_offset;
};

struct LightRow {
    ivec3 cell;
    uint layers;
    vec3 offset;
    float range;
    LightLook look;
};
SHARED_SIZE(LightRow, 80)

struct LightShadow {
    uint light;  ///< Its row.
    uint first_layer;
    float strength;
    float zoom;  ///< The cotangent of half a map's angle. Below 1, it has the six maps of a cube.
};

/// A light as a frame's pixels read it.
struct LightRecord {
    vec3 position;
    float inverse_range_squared;
    LightLook look;
    uint layers;
    uint first_layer;
    float shadow_strength;
    float shadow_zoom;
};
SHARED_CONSTANT uint texels_a_light = 5;
SHARED_SIZE(LightRecord, texels_a_light * sizeof(vec4))

/// What a plain light needs of its record.
struct NearLight {
    vec4 place;
    vec3 color;
    uint unused;
    LightShadow shadow;
};

/// From a depth to a slice. In perspective the bits of a float serve as its logarithm.
struct Slicing {
    float first;
    float scale;
    uint logarithmic;
    uint tiles_across;
};

/// Along the eye's axes, with depth in z. Each side of a tile lies at `origin + slope * depth`, and both change evenly
/// from tile to tile. In each vector, xy are the low sides across and down, and zw the high ones.
struct ClusterGrid {
    vec4 first_origins;
    vec4 origin_steps;
    vec4 first_slopes;
    vec4 slope_steps;
    ARRAY(vec4, 3) axes;
    Slicing slicing;
    uvec2 tiles;
    vec2 depths;  ///< The near and the far plane.
};

/// One group of lights that the camera may see.
struct LightJob {
    uint group;
    uint first_record;
    uint first_tile;  ///< Of the rectangle of tiles that it may touch, with the row in the high half.
    uint tile_counts;
    uint first_mask;  ///< For each of those tiles there is a bit for each member.
    uint unused;
};

struct BinConstants {
    Lens lens;
    ClusterGrid grid;
    ARRAY(LightShadow, max_local_shadows) shadows;
    ARRAY(uvec4, max_near_lights / 4) near_lights;  ///< Their rows. No list has them.
    Address lights;
    Address groups;
    Address members;
    Address jobs;
    Address records;
    Address spheres;
    Address masks;  ///< After two counters: the lights in view, and the indices that their lists need.
    Address clusters;
    Address indices;
    uint job_count;
    uint record_count;
    uint index_capacity;
    uint shadow_count;
    Address gate;  ///< Of a reflection.
};
SHARED_SIZE(BinConstants, 608 + max_near_lights * sizeof(uint))

SHARED_FUNCTION LightRecord light_record(IN(Lens) lens, IN(LightRow) light) {
    LightRecord record;
    record.position = from_eye(lens, light.cell, light.offset);
    record.inverse_range_squared = 1.0F / (light.range * light.range);
    record.look = light.look;
    record.layers = light.layers;
    record.first_layer = 0U;
    record.shadow_strength = 0.0F;
    record.shadow_zoom = 0.0F;
    return record;
}

SHARED_FUNCTION LightRecord with_shadow(LightRecord record, IN(LightShadow) shadow) {
    record.look.flags |= light_has_shadow;
    record.first_layer = shadow.first_layer;
    record.shadow_strength = shadow.strength;
    record.shadow_zoom = shadow.zoom;
    return record;
}

/// The smallest around all that a light reaches, with a little room for rounding.
SHARED_FUNCTION vec4 sphere_around(vec3 position, float range, IN(LightLook) look) {
    const float room = 1.001F;
    if ((look.flags & light_is_spot) == 0U) return vec4(position, range * room);
    const float cosine = -look.cone_offset / look.cone_scale;
    const bool narrow = cosine * cosine > 0.5F;
    const float ahead = narrow ? 0.5F / cosine : cosine;
    return vec4(position + look.direction * (range * ahead),
                range * room * (narrow ? ahead : sqrt(1.0F - cosine * cosine)));
}

SHARED_FUNCTION vec4 in_eye_axes(IN(ClusterGrid) grid, vec4 sphere) {
    return vec4(vec3(sphere) * linear_rows(grid.axes), sphere.w);
}

SHARED_FUNCTION uint slice_at(IN(Slicing) slicing, float depth) {
    const float scaled = slicing.logarithmic != 0U ? float(floatBitsToInt(depth)) : depth;
    return whole_part(clamp((scaled - slicing.first) * slicing.scale, 0.0F, float(cluster_slices - 1U)));
}

SHARED_FUNCTION float slice_start(IN(ClusterGrid) grid, uint slice) {
    if (slice == 0U || slice == cluster_slices) return slice == 0U ? grid.depths.x : grid.depths.y;
    const float scaled = float(slice) / grid.slicing.scale + grid.slicing.first;
    return grid.slicing.logarithmic != 0U ? intBitsToFloat(int(scaled)) : scaled;
}

/// Where the sides of a tile lie at a depth.
SHARED_FUNCTION vec4 tile_sides(IN(ClusterGrid) grid, uvec2 tile, float depth) {
    const vec4 steps = vec4(vec2(tile), vec2(tile));
    return grid.first_origins + grid.origin_steps * steps + (grid.first_slopes + grid.slope_steps * steps) * depth;
}

/// The first and the last of the columns (in xy) and rows (in zw) that a sphere touches. There are none if x > y or z >
/// w.
SHARED_FUNCTION ivec4 tiles_touched(IN(ClusterGrid) grid, vec4 sphere) {
    ivec4 touched = ivec4(int(grid.tiles.x), -1, int(grid.tiles.y), -1);
    if (sphere.z + sphere.w < grid.depths.x || sphere.z - sphere.w > grid.depths.y) return touched;
    const vec4 center = vec4(sphere.x, sphere.y, sphere.x, sphere.y);
    for (int index = 0; index < int(max(grid.tiles.x, grid.tiles.y)); ++index) {
        const vec4 slopes = grid.first_slopes + grid.slope_steps * float(index);
        const vec4 gaps = (tile_sides(grid, uvec2(uint(index)), sphere.z) - center) * vec4(1.0F, 1.0F, -1.0F, -1.0F);
        const vec4 beyond = gaps * abs(gaps) - sphere.w * sphere.w * (1.0F + slopes * slopes);
        if (max(beyond.x, beyond.z) <= 0.0F && index < int(grid.tiles.x))
            touched = ivec4(min(touched.x, index), index, touched.z, touched.w);
        if (max(beyond.y, beyond.w) <= 0.0F && index < int(grid.tiles.y))
            touched = ivec4(touched.x, touched.y, min(touched.z, index), index);
    }
    return touched;
}

struct ClusterBox {
    vec3 low;
    vec3 high;
};

SHARED_FUNCTION ClusterBox cluster_box(IN(ClusterGrid) grid, uvec2 tile, uint slice) {
    const float front = slice_start(grid, slice);
    const float back = slice_start(grid, slice + 1U);
    const vec4 near_sides = tile_sides(grid, tile, front);
    const vec4 far_sides = tile_sides(grid, tile, back);
    ClusterBox box;
    box.low = vec3(min(near_sides.x, far_sides.x), min(near_sides.y, far_sides.y), front);
    box.high = vec3(max(near_sides.z, far_sides.z), max(near_sides.w, far_sides.w), back);
    return box;
}

SHARED_FUNCTION bool touches(IN(ClusterBox) box, vec4 sphere) {
    const vec3 gap = vec3(sphere) - clamp(vec3(sphere), box.low, box.high);
    return dot(gap, gap) <= sphere.w * sphere.w;
}

SHARED_FUNCTION uint cluster_index(IN(Slicing) slicing, uvec2 tile, uint slice) {
    return (tile.y * slicing.tiles_across + tile.x) * cluster_slices + slice;
}

/// Across a shadow map, down it, and along `forward`.
SHARED_FUNCTION mat3 map_axes(vec3 forward) {
    const vec3 across =
        normalize(abs(forward.y) < 0.9F ? vec3(-forward.z, 0.0F, forward.x) : vec3(0.0F, forward.z, -forward.y));
    return mat3(across, cross(forward, across), forward);
}

SHARED_END

#ifndef __cplusplus
BUFFER_OF(LightRowPage, LightRow, 16);
BUFFER_OF(LightRecords, LightRecord, 16);
/// For each cluster, where its list starts and how long it is.
BUFFER_OF(ClusterLists, uvec2, 8);
BUFFER_OF(Words, uint, 4);
#endif

#endif
