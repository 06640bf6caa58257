// Cells as the device holds them. GLSL includes this too.
//
// A room is a cell's slot plus 1, or 0 for the outside. A zone is the set of rooms that an item or a light belongs to.
#ifndef HIGHVANE_RENDER_CELLS_ROWS_H
#define HIGHVANE_RENDER_CELLS_ROWS_H

#include "render/visibility/rules.h"

SHARED_BEGIN

/// The flags of an item or a light have its zone at the top. Zone 0 is the outside alone.
SHARED_CONSTANT uint zone_lacks_outside = 1U << 10U, zone_shift = 11U;
SHARED_CONSTANT uint no_zone = 0xFFFFFFFFU;

/// What pixels must know of cells. Each includes the one before.
SHARED_CONSTANT uint cells_id = 13;
SHARED_CONSTANT uint cells_ignored = 0, cells_light = 1, cells_cut_out = 2;

/// A list. If it has the outside, that comes last.
struct ZoneRow {
    uint room;
    uint rest;
};

SHARED_CONSTANT uint room_planes = 16;
SHARED_CONSTANT uint room_has_ambient = 1U, room_has_fog = 2U;

struct RoomRow {
    ivec3 cell;
    uint plane_count;
    vec3 ambient;
    uint flags;
    vec3 fog_color;
    /// Cut-out cells that portals join are one realm, named by their lowest room. All else is realm 0.
    uint realm;
    vec4 fog;                         ///< Its start, its slope and its density.
    ARRAY(vec4, room_planes) planes;  ///< From `cell`.
};
SHARED_SIZE(RoomRow, 320)

/// Where on the screen portals show any room of a zone: the low x and y, and the high ones, from -1 to 1.
struct ZoneView {
    vec4 rectangle;
    uint zone;
    ARRAY(uint, 3) unused;
};

SHARED_FUNCTION vec4 no_rectangle() {
    return vec4(2.0F, 2.0F, -2.0F, -2.0F);
}

SHARED_FUNCTION vec4 around_both(vec4 a, vec4 b) {
    return vec4(min(a.x, b.x), min(a.y, b.y), max(a.z, b.z), max(a.w, b.w));
}

/// `rows` are those of the transform to clip space.
SHARED_FUNCTION bool shows_in(vec4 rectangle, IN(mat4) rows, IN(OrientedBox) box) {
    return rectangle.x <= rectangle.z &&
           !(outside(rows[0] - rows[3] * rectangle.x, box) || outside(rows[1] - rows[3] * rectangle.y, box) ||
             outside(rows[3] * rectangle.z - rows[0], box) || outside(rows[3] * rectangle.w - rows[1], box));
}

SHARED_CONSTANT uint max_openings = 128, opening_bands = 32, opening_edges = 16;

/// A portal from one realm into another, as a camera sees it. Each vector is a linear function of a pixel's x, y and 1.
struct Opening {
    vec3 depth;  ///< As stored.
    uint edge_count;
    uint from;
    uint to;
    uvec2 unused;
    ARRAY(vec4, opening_edges) edges;  ///< None is negative inside it.
};

/// For each band of the screen, a bit for each opening that touches it. The openings follow.
struct OpeningBands {
    ARRAY(uvec4, opening_bands) columns;
    ARRAY(uvec4, opening_bands) rows;
};

struct CellConstants {
    ivec3 eye_cell;
    float cell_size;
    vec3 eye_offset;
    float skin;  ///< A pixel is in the room that holds the point this far in front of it.
    Address zones;
    Address rooms;
    Address openings;  ///< Of OpeningBands, if there are any.
    vec2 bands_a_pixel;
    uint eye_realm;
    uint unused;
    uvec2 unused_too;
};
SHARED_SIZE(CellConstants, 80)

SHARED_END

#ifndef __cplusplus
BUFFER_OF(ZoneRowPage, ZoneRow, 8);
BUFFER_OF(RoomRowPage, RoomRow, 16);
BUFFER_OF(ZoneViews, ZoneView, 16);
#endif

#endif
