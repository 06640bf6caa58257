// Places a vertex of a terrain patch.

BUFFER_OF(Heights, float, 4);

#define TERRAIN_ROW TerrainRowPage(addresses.xy).at[0]

/// @returns its place from the anchor, in ground coordinates. `place` is the sample that it stands on.
vec3 patch_point(vec3 grid, out ivec2 place) {
    place = ivec2(0);
    // Only a draw that shows nothing, to build the pipeline, has no terrain.
    if (addresses.xy == Address(0)) return grid;
    const ivec2 last = TERRAIN_ROW.last;
    const ivec2 first = ivec2(normal_rows[1].xy) * cells_a_patch;
    const ivec2 end = min(last - first, cells_a_patch);
    ivec2 within = min(ivec2(grid.xz), end);

    const bvec2 on_side = bvec2(within.x == 0 || within.x == end.x, within.y == 0 || within.y == end.y);
    const vec2 side_levels = mix(normal_rows[0].yw, normal_rows[0].xz, equal(within, ivec2(0)));
    const int steps = int(on_side.x ? side_levels.x : on_side.y ? side_levels.y : normal_rows[1].z);
    const int step = 1 << steps / int(steps_a_level);
    within = mix(min(within + step / 2 & -step, end), within, on_side);
    place = first + within;

    const Address heights = TERRAIN_ROW.heights;
#define HEIGHT(where) Heights(heights).at[(where).y * (last.x + 1) + (where).x]
    float height = HEIGHT(place);
    const float slide = float(steps % int(steps_a_level)) / float(steps_a_level);
    if (slide > 0) {
        const CellMix cell = cell_mix(place, 2 * step, last);
        vec3 rises = vec3(HEIGHT(cell.corners[0]), HEIGHT(cell.corners[1]), HEIGHT(cell.corners[2])) - height;
        rises *= cell.weights;
        height += (rises.x + rises.y + rises.z) * slide;
    }
#undef HEIGHT
    const vec2 across = vec2(place - TERRAIN_ROW.anchor) * TERRAIN_ROW.spacing;
    return vec3(across.x, height, across.y);
}
