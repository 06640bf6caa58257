// The directions from which an impostor shows its model, and where each picture lies in its atlas. GLSL includes this
// too.
//
// An impostor has a space of its own. Its unit is a texel, +Y is up, and the model fits in an upright cylinder around
// the origin. Directions lie on rings of latitude, with more on the longer rings.
#ifndef HIGHVANE_RENDER_IMPOSTORS_VIEWS_H
#define HIGHVANE_RENDER_IMPOSTORS_VIEWS_H

#include "render/shared.h"

SHARED_BEGIN

/// Empty texels around each picture, for what parallax moves out of the cylinder's outline.
SHARED_CONSTANT float impostor_margin = 2.0F;
/// The furthest that parallax moves a texel. An empty one borrows a height from as far away.
SHARED_CONSTANT int parallax_reach = 5;

/// Of an octagon around what a view shows, and then of a rectangle.
SHARED_CONSTANT uint card_corners = 12;
SHARED_CONSTANT uint tallest_atlas = 16384;

/// All are whole numbers.
struct ImpostorShape {
    float radius;
    float half_height;
    float rings;
};

/// One picture. Its texels hold heights above a plane through the origin, measured along `toward`.
struct ImpostorView {
    vec3 across;
    vec3 down;
    vec3 toward;
    vec3 rise;      ///< A point's height is its dot product with this.
    float highest;  ///< Either way.
    vec2 middle;    ///< In the atlas.
    uint number;
};

/// The integral of a parabola that is close to the lengths of the rings. In integers, so that both sides agree.
SHARED_FUNCTION uint views_below(uint ring, uint rings) {
    return ring + 4U * ring * ring * (3U * rings - 2U * ring) / (3U * rings);
}

SHARED_FUNCTION vec2 cell_size(IN(ImpostorShape) shape) {
    // Rounds up, however a device rounds the root of a square.
    const float tallest = floor(length(vec2(shape.radius, shape.half_height)) + 0.998F);
    return 2.0F * (vec2(shape.radius, tallest) + impostor_margin);
}

/// A model is deepest along its long axis, so rings lie closer where they look along that.
SHARED_FUNCTION float tallness(IN(ImpostorShape) shape) {
    return sqrt(clamp(shape.half_height / shape.radius, 0.5F, 4.0F));
}

/// As few as will do, so that the rows of a picture lie close together in memory.
SHARED_FUNCTION uint atlas_columns(IN(ImpostorShape) shape) {
    const uint rings = whole_part(shape.rings);
    return (views_below(rings, rings) - 1U) / (tallest_atlas / whole_part(cell_size(shape).y)) + 1U;
}

SHARED_FUNCTION ImpostorView impostor_view(IN(ImpostorShape) shape, uint ring, uint place) {
    const float half_turn = 3.14159265F;
    const uint rings = uint(shape.rings);
    const uint first = views_below(ring, rings);
    const float azimuth = 2.0F * half_turn * float(place) / float(views_below(ring + 1U, rings) - first);
    const float from_below = half_turn * (float(ring) + 0.5F) / shape.rings;
    const vec2 level = vec2(sin(azimuth), cos(azimuth));
    const vec2 slope = normalize(vec2(sin(from_below), -cos(from_below) * tallness(shape)));

    ImpostorView view;
    view.across = vec3(level.y, 0.0F, -level.x);
    view.toward = vec3(level.x * slope.x, slope.y, level.y * slope.x);
    view.down = cross(view.across, view.toward);
    // The plane leans towards the model's long axis, where the heights, and so the errors, are least.
    const float squat = clamp(shape.radius / shape.half_height, 0.5F, 2.0F);
    const vec3 normal = view.toward * vec3(1.0F, squat * squat, 1.0F);
    view.rise = normal / dot(normal, view.toward);
    view.highest = shape.radius * length(vec2(view.rise.x, view.rise.z)) + shape.half_height * abs(view.rise.y) +
                   2.0F * impostor_margin;
    view.number = first + place;
    const uint columns = atlas_columns(shape);
    view.middle = (vec2(uvec2(view.number % columns, view.number / columns)) + 0.5F) * cell_size(shape);
    return view;
}

SHARED_END

#ifndef __cplusplus
ImpostorView nearest_view(ImpostorShape shape, vec3 toward) {
    const uint rings = uint(shape.rings);
    const float height = unit_or_zero(toward / vec3(1, tallness(shape), 1)).y;
    const uint ring = min(uint(acos(clamp(-height, -1, 1)) / pi * shape.rings), rings - 1);
    const uint count = views_below(ring + 1, rings) - views_below(ring, rings);
    const float turns = toward.xz == vec2(0) ? 0 : atan(toward.x, toward.z) / (2 * pi);
    return impostor_view(shape, ring, uint((turns + 1) * count + 0.5) % count);
}
#endif

#endif
