#include "render/lights/grid.h"

#include "render/visibility/viewpoints.h"

#include <bit>
#include <limits>

namespace highvane::render {
namespace {

/// Thinner slices than those from here on would hardly shorten a list.
constexpr double first_slice_metres = 1;

OrientedBox box_in_eye_axes(const ClusterGrid& grid, const Lens& lens, const WorldBox& box) {
    const mat3 to_eye = transpose(linear_rows(grid.axes));
    const OrientedBox upright = upright_box(box.center() - origin_of(lens), box.extent());
    return {to_eye * upright.center, to_eye * upright.half_axes};
}

}  // namespace

ClusterGrid cluster_grid(const Shot& shot, const LightSelection& lights) {
    const Eye& eye = shot.eye;
    const uvec2 pixels(eye.size.width, eye.size.height);
    const uvec2 tiles = (pixels + cluster_pixels - 1U) / cluster_pixels;
    ClusterGrid grid{.axes = {vec4(eye.axes[0], 0), vec4(-eye.axes[1], 0), vec4(eye.forward(), 0)},
                     .tiles = tiles,
                     .depths = {eye.near_plane, eye.far_plane}};

    // A projection that is skewed widens each tile by all that it shifts from one edge of the picture to the other.
    const auto sides_at = [&](double depth, vec4& first, vec4& steps) {
        const auto at = [&](double x, double y) { return vec2(eye.point_at({x, y}, depth)) * vec2(1, -1); };
        const vec2 corner = at(-1, -1);
        const vec2 across = at(1, -1) - corner;
        const vec2 down = at(-1, 1) - corner;
        const vec2 step = vec2(across.x, down.y) * vec2(cluster_pixels) / vec2(pixels);
        const vec2 skew(down.x, across.y);
        first = {corner + min(skew, 0.0F), corner + step + max(skew, 0.0F)};
        steps = {step, step};
    };
    sides_at(0, grid.first_origins, grid.origin_steps);
    if (eye.perspective()) {
        sides_at(1, grid.first_slopes, grid.slope_steps);
        grid.first_slopes -= grid.first_origins;
    }

    vec2 lit(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
    for (const GroupNode* leaf : lights.groups) {
        const vec2 range = range_over({0, 0, 1, 0}, box_in_eye_axes(grid, lights.lens, leaf->box));
        lit = {min(lit.x, range.x), max(lit.y, range.y)};
    }
    lit = lights.groups.empty() ? grid.depths : clamp(lit, grid.depths.x, grid.depths.y);
    if (eye.perspective()) {
        lit.x = max(lit.x, min(static_cast<float>(first_slice_metres * shot.scene.space.units_per_metre), lit.y / 16));
        lit = glm::floatBitsToInt(lit);
    }
    // Slices much thinner than a tile is wide would only list each light many times over.
    constexpr float bits_an_octave = 0x1p23F;
    const float tile_width = eye.perspective() ? min(grid.slope_steps.x, 0.1F) * bits_an_octave : grid.origin_steps.x;
    const float least_span = max(tile_width / 2 * cluster_slices, max(abs(lit.x) * 1e-4F, 1e-20F));
    grid.slicing = {lit.x, cluster_slices / max(lit.y - lit.x, least_span), eye.perspective() ? 1U : 0U, tiles.x};
    return grid;
}

LightJob job_for(const ClusterGrid& grid, const Lens& lens, const GroupNode& leaf) {
    const OrientedBox box = box_in_eye_axes(grid, lens, leaf.box);
    uvec2 first(0);
    uvec2 end = grid.tiles;
    for (int axis = 0; axis < 2; ++axis) {
        // Whether all of the box lies past one side of a column or row: the low one at 0, the high one at 2.
        const auto beyond = [&](uint index, int side) {
            const auto place = static_cast<float>(index);
            vec4 plane(0, 0, -(grid.first_slopes + grid.slope_steps * place)[axis + side],
                       -(grid.first_origins + grid.origin_steps * place)[axis + side]);
            plane[axis] = 1;
            return outside(side == 0 ? plane : -plane, box);
        };
        while (first[axis] < end[axis] && beyond(first[axis], 2)) ++first[axis];
        while (first[axis] < end[axis] && beyond(end[axis] - 1, 0)) --end[axis];
    }
    return {.group = leaf.group,
            .first_tile = first.x | first.y << 16U,
            .tile_counts = (end.x - first.x) | (end.y - first.y) << 16U};
}

}  // namespace highvane::render
