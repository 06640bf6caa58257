// Which items a view draws, and in what detail. The CPU culler and the compute shader both apply these rules.
#ifndef HIGHVANE_RENDER_VISIBILITY_RULES_H
#define HIGHVANE_RENDER_VISIBILITY_RULES_H

#include "render/animation/posed.h"
#include "render/tables/rows.h"

SHARED_BEGIN

SHARED_CONSTANT uint max_planes = 6;
/// A shadow map is wanted, kept and redrawn in tiles, of which a row is one word.
SHARED_CONSTANT uint tiles_a_side = 32;
/// Small meshes are dropped a class at a time, so that no order among them decides which.
SHARED_CONSTANT uint size_classes = 4;
/// Areas are summed as integers, whose sum does not depend on the order.
SHARED_CONSTANT float area_steps_a_pixel = 65536.0F;

/// How a view sees sizes. For a shadow map, a pixel is a texel.
struct Lens {
    ivec3 cell;  ///< With `offset`, where the view measures from: the light, or the eye.
    float cell_size;
    vec3 offset;
    float pixels_a_unit;  ///< Where w is 1.
    vec4 w_row;           ///< Of the projection.
    float max_stretch;    ///< How much wider things are in the corners of the picture.
    float level_error;    ///< In pixels. Below 0, all is drawn in full.
    float small_size;     ///< In pixels. At 0, nothing is dropped.
    float small_budget;   ///< The most area that is dropped from one group.
    uint layers;
    uint instancing;
    uint up_axis;
    uint unused;
    /// The rest is for plants.
    vec3 eye;               ///< Where the camera is, from where the view measures.
    float thinning_pixels;  ///< Smaller ones are thinned. At 0, none are.
    vec3 wind;              ///< Level, and 1 long in a gale.
    float wind_clock;       ///< Goes round from 0 to 2 pi.
};

/// From a position to tiles. Zero for a view without tiles, which then has all in its first.
struct TileAxes {
    vec4 across;
    vec4 down;
};

/// A rectangle of tiles.
struct TileSpan {
    uint columns;  ///< A bit for each.
    uint first_row;
    uint end_row;
};

/// A camera, a cascade or any other view, as culling sees it.
struct Viewpoint {
    Lens lens;
    ARRAY(vec4, max_planes) planes;  ///< Their normals point inwards. Spare ones are zero.
    TileAxes to_tiles;
    ARRAY(uvec4, tiles_a_side / 4) tile_rows;  ///< Only what touches these tiles is drawn.
};
SHARED_SIZE(Viewpoint, 368)

/// One drawn item, as the vertex stage reads it.
struct DrawRecord {
    ARRAY(vec4, 3) to_eye;        ///< The rows of the transform from the mesh.
    ARRAY(uvec2, 3) normal_rows;  ///< Four halves each; the last are MaterialHead::factors.
    uvec2 color;                  ///< Four halves, the last being the opacity.
    uint layers;
    uint flags;
    uint base_texture;
    uint instance;
    Address material;
    Address pose;
};
SHARED_SIZE(DrawRecord, 112)

struct OrientedBox {
    vec3 center;
    mat3 half_axes;
};

SHARED_FUNCTION vec3 from_eye(IN(Lens) lens, ivec3 cell, vec3 offset) {
    return vec3(cell - lens.cell) * lens.cell_size + (offset - lens.offset);
}

/// The most pixels that a unit of length can cover inside a sphere.
SHARED_FUNCTION float magnification(IN(Lens) lens, vec3 center, float radius) {
    const float least = 1e-12F;
    const float w = dot(lens.w_row, vec4(center, 1.0F));
    const float stretch = clamp(length(center) / max(w, least), 1.0F, lens.max_stretch);
    return lens.pixels_a_unit * stretch / max(w - radius * (1.0F - lens.w_row.w), least);
}

/// `zoom` is in pixels for each unit of the mesh.
SHARED_FUNCTION uint level_for(IN(Lens) lens, float zoom, IN(ARRAY(vec4, chunk_levels / 4)) errors) {
    const vec4 allowed = vec4(lens.level_error / max(zoom, 1e-30F));
    vec4 fine = vec4(0.0F);
    UNROLLED for (uint i = 0U; i < chunk_levels / 4U; ++i) fine +=
        vec4(lessThanEqual(errors[i], allowed));  // NOLINT(modernize-loop-convert)
    return uint(max(dot(fine, vec4(1.0F)) - 1.0F, 0.0F));
}

/// Each class is half as wide as the next. What is not small gets `size_classes`.
SHARED_FUNCTION uint size_class(IN(Lens) lens, float pixels) {
    if (!(pixels < lens.small_size)) return size_classes;
    return uint(dot(vec3(lessThan(lens.small_size * vec3(0.125F, 0.25F, 0.5F), vec3(pixels))), vec3(1.0F)));
}

/// No shape covers more than half the square of its box's diagonal.
SHARED_FUNCTION uint area_steps(float pixels) {
    return uint(pixels * pixels * 0.5F * area_steps_a_pixel) + 1U;
}

/// Dust that forms a visible cloud must stay, so a group loses only a small share of the area that it spans.
SHARED_FUNCTION float group_budget(IN(Lens) lens, IN(GroupRow) group) {
    const float share = 1.0F / 16.0F;
    const vec3 center = from_eye(lens, group.cell, group.center);
    const vec3 sides =
        2.0F * group.extent * lens.pixels_a_unit / mix(length(center) + length(group.extent), 1.0F, lens.w_row.w);
    const float largest_face = max(sides.x * sides.y, max(sides.y * sides.z, sides.z * sides.x));
    return min(largest_face * share, lens.small_budget) * area_steps_a_pixel;
}

/// How many of the smallest classes fit in a group's budget.
SHARED_FUNCTION uint classes_dropped(uvec4 areas, float budget) {
    const uvec4 sums =
        uvec4(areas.x, areas.x + areas.y, areas.x + areas.y + areas.z, areas.x + areas.y + areas.z + areas.w);
    return uint(dot(vec4(lessThanEqual(vec4(sums), vec4(budget))), vec4(1.0F)));
}

/// An item as a view sees it.
struct Shape {
    OrientedBox box;
    float zoom;      ///< Pixels for each unit of the mesh, at most.
    float pixels;    ///< Across, at most.
    float far_side;  ///< Items are drawn roughly in the order of this: what is large tends to lie behind what is small.
};

SHARED_FUNCTION Shape shape_of(IN(Lens) lens, IN(ARRAY(vec4, 3)) to_cell, ivec3 cell, float scale, vec3 center,
                               vec3 extent) {
    const vec4 point = vec4(center, 1.0F);
    const float radius = radius_of(to_cell, scale, extent);
    Shape shape;
    shape.box.center =
        from_eye(lens, cell, vec3(dot(to_cell[0], point), dot(to_cell[1], point), dot(to_cell[2], point)));
    shape.box.half_axes =
        transpose(mat3(vec3(to_cell[0]) * extent, vec3(to_cell[1]) * extent, vec3(to_cell[2]) * extent));
    const float pixels_a_unit = magnification(lens, shape.box.center, radius);
    shape.zoom = pixels_a_unit * scale;
    shape.pixels = pixels_a_unit * radius * 2.0F;
    shape.far_side = length(shape.box.center) + radius;
    return shape;
}

SHARED_FUNCTION ARRAY(vec4, 3) carried(IN(ARRAY(vec4, 3)) rows, IN(JointRows) by) {
    ARRAY(vec4, 3) result;
    UNROLLED for (int i = 0; i < 3; ++i) {
        result[i] = by.rows[0] * rows[i].x + by.rows[1] * rows[i].y + by.rows[2] * rows[i].z +
                    vec4(0.0F, 0.0F, 0.0F, rows[i].w);
    }
    return result;
}

/// A skin may shrink the mesh, but the box around it is measured afterwards.
SHARED_FUNCTION Shape posed_shape(IN(Lens) lens, IN(ARRAY(vec4, 3)) to_cell, ivec3 cell, float scale,
                                  IN(PosedPart) part) {
    const float box_stretch = part.influence_count > 0U ? 1.0F : part.stretch;
    Shape shape = shape_of(lens, carried(to_cell, part.carrier), cell, scale * box_stretch, part.center, part.extent);
    shape.zoom *= part.stretch / max(box_stretch, 1e-30F);
    return shape;
}

SHARED_FUNCTION ItemRow posed_item(ItemRow item, IN(JointRows) carrier, float stretch) {
    item.to_cell = carried(item.to_cell, carrier);
    item.normal_rows = normal_rows_of(item.to_cell, item.scale * stretch);
    return item;
}

SHARED_FUNCTION OrientedBox upright_box(vec3 center, vec3 extent) {
    OrientedBox box;
    box.center = center;
    box.half_axes = mat3(extent.x, 0.0F, 0.0F, 0.0F, extent.y, 0.0F, 0.0F, 0.0F, extent.z);
    return box;
}

/// The least and the most that a linear function gives inside a box, with room for rounding.
SHARED_FUNCTION vec2 range_over(vec4 function, IN(OrientedBox) box) {
    const vec3 slopes = vec3(function);
    const float reach = dot(abs(slopes * box.half_axes), vec3(1.0F));
    const float rounding = 1e-5F * (dot(abs(slopes), abs(box.center)) + abs(function.w) + reach);
    return dot(function, vec4(box.center, 1.0F)) + vec2(-1.0F, 1.0F) * (reach + rounding);
}

SHARED_FUNCTION bool outside(vec4 plane, IN(OrientedBox) box) {
    return range_over(plane, box).y < 0.0F;
}

/// A bit for each of the tiles in a row that a range touches.
SHARED_FUNCTION uint columns_between(vec2 range) {
    const float last = float(tiles_a_side - 1U);
    const uvec2 ends = uvec2(clamp(range, 0.0F, last));
    return range.y < 0.0F || range.x >= last + 1.0F ? 0U : ((2U << ends.y) - 1U) & ~((1U << ends.x) - 1U);
}

SHARED_FUNCTION TileSpan tiles_under(IN(TileAxes) to_tiles, IN(OrientedBox) box) {
    const uvec2 rows = uvec2(clamp(range_over(to_tiles.down, box) + vec2(0.0F, 1.0F), 0.0F, float(tiles_a_side)));
    TileSpan span;
    span.columns = columns_between(range_over(to_tiles.across, box));
    span.first_row = rows.x;
    span.end_row = rows.y;
    return span;
}

SHARED_FUNCTION vec4 from_halves(uvec2 halves) {
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

SHARED_FUNCTION DrawRecord record_of(IN(Lens) lens, IN(ItemRow) item, IN(MaterialHead) material, uint level) {
    const vec3 origin = from_eye(lens, item.cell, offset_of(item.to_cell));
    DrawRecord record;
    UNROLLED for (int row = 0; row < 3; ++row) {
        record.to_eye[row] = vec4(vec3(item.to_cell[row]), origin[row]);
        record.normal_rows[row] = item.normal_rows[row] | uvec2(0U, material.factors[row]);
    }
    record.color = four_halves(min(from_halves(item.tint) * from_halves(material.color), largest_half));
    record.material = material.rest;
    record.base_texture = material.base_texture;
    record.instance = item.instance;
    record.pose = item.pose;
    record.layers = item.layers;
    record.flags = item.flags | level << level_shift;
    return record;
}

SHARED_END

#endif
