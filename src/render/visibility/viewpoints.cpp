#include "render/visibility/viewpoints.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numbers>

namespace highvane::render {
namespace {

using TileRows = decltype(Viewpoint::tile_rows);

/// Shapes must stay within 2 pixels of the truth, and colours alike.
constexpr float camera_level_error = 1;
/// Less than the offset that keeps a surface from shadowing itself.
constexpr float caster_level_error = 0.75F;
constexpr float small_pixels = 2;
constexpr float small_pixels_at_height = 1080;
/// The share of the screen that all groups together may lose to small-feature culling.
constexpr float small_screen_share = 1.0F / 256;

/// Ripples blur a reflection.
constexpr float reflection_coarseness = 1.5F;

vec3 lean_of_wind(const Shot& shot) {
    constexpr double half_a_gale_metres_a_second = 6;
    const glm::dvec3 up = up_vector(shot.scene.space);
    const glm::dvec3 wind = glm::dvec3(to_glm(shot.scene.lighting.wind)) / shot.scene.space.units_per_metre;
    const glm::dvec3 level = wind - up * dot(wind, up);
    return level / (length(level) + half_a_gale_metres_a_second);
}

Lens lens_at(const glm::dvec3& position, const Shot& shot, const Grid& grid) {
    constexpr double seconds_a_round_of_gusts = 30;
    const ivec3 cell = grid.cell_of(position);
    return {.cell = cell,
            .cell_size = static_cast<float>(grid.cell_size()),
            .offset = grid.offset(position, cell),
            .w_row = {0, 0, 0, 1},
            .max_stretch = 1,
            .level_error = -1,
            .layers = shot.eye.layers,
            .instancing = shot.settings.instancing ? 1U : 0U,
            .up_axis = shot.scene.space.up == UpAxis::y ? 1U : 2U,
            .eye = shot.true_eye() - position,
            .wind = lean_of_wind(shot),
            .wind_clock = static_cast<float>(glm::fract(shot.time / seconds_a_round_of_gusts) * 2 * std::numbers::pi)};
}

Lens caster_lens_at(const glm::dvec3& position, const Shot& shot, const Grid& grid, LayerMask layers) {
    Lens lens = lens_at(position, shot, grid);
    lens.layers &= layers;
    if (shot.settings.lod) lens.level_error = caster_level_error;
    if (shot.settings.shadow_small_feature_culling) lens.small_size = small_pixels;
    // Only a group's own share limits it, so that a caster's detail never depends on the camera.
    lens.small_budget = std::numeric_limits<float>::infinity();
    return lens;
}

}  // namespace

bool takes(Role role, const TreeKey& tree) {
    if (!casts(role)) return tree.batch.state.seen && role_of(tree.batch.state.layer) == role;
    const Role own = tree.mobility == Mobility::fixed ? Role::fixed_casters : Role::moving_casters;
    return tree.batch.state.casts_shadow && (role == Role::all_casters || role == own);
}

Viewpoint camera_viewpoint(const Shot& shot, const Grid& grid, double sight) {
    const Eye& eye = shot.eye;
    const vec2 pixels(eye.size.width, eye.size.height);
    Viewpoint viewpoint = unbounded({lens_at(shot.eye.position, shot, grid)});
    Lens& lens = viewpoint.lens;
    lens.pixels_a_unit = static_cast<float>(max(eye.projection[0][0] * pixels.x, -eye.projection[1][1] * pixels.y) / 2);
    if (eye.perspective()) {
        lens.w_row = {eye.forward(), 0};
        for (const glm::dvec3& corner : eye.corners_at(1))
            lens.max_stretch = max(lens.max_stretch, length(vec3(corner)));
    }
    if (shot.settings.lod) lens.level_error = camera_level_error;
    if (shot.settings.small_feature_culling)
        lens.small_size = small_pixels * min(pixels.y / small_pixels_at_height, 1.0F);
    lens.small_budget = pixels.x * pixels.y * small_screen_share;
    std::ranges::copy(eye.planes(eye.near_plane, min(eye.far_plane, sight)), viewpoint.planes.begin());
    if (shot.settings.small_feature_culling) lens.thinning_pixels = small_pixels;
    if (shot.reflection) {
        constexpr std::size_t near_plane = 4;
        viewpoint.planes[near_plane] = shot.reflection->plane;
        lens.level_error *= reflection_coarseness;
        lens.thinning_pixels *= reflection_coarseness;
    }
    return viewpoint;
}

Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const Cascade& cascade, const TileMask& tiles,
                           bool for_any_slice) {
    Viewpoint viewpoint{.lens = caster_lens_at(shot.eye.position, shot, grid, shot.sun()->layers),
                        .to_tiles = cascade.to_tiles,
                        .tile_rows = std::bit_cast<TileRows>(tiles)};
    viewpoint.lens.pixels_a_unit = static_cast<float>(1 / cascade.grid.texel);
    if (!for_any_slice) std::ranges::copy(cascade.back_planes, viewpoint.planes.begin());
    return viewpoint;
}

Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const LightMap& map) {
    Viewpoint viewpoint = unbounded({caster_lens_at(map.position, shot, grid, map.layers)});
    const vec3 forward = map.axes[2];
    const vec3 across = map.axes[0] * map.zoom;
    const vec3 down = map.axes[1] * map.zoom;
    viewpoint.lens.pixels_a_unit = map.zoom * static_cast<float>(map.side) / 2;
    viewpoint.lens.w_row = {forward, 0};
    viewpoint.planes = {vec4(forward + across, 0), vec4(forward - across, 0), vec4(forward + down, 0),
                        vec4(forward - down, 0),   vec4(forward, 0),          vec4(-forward, map.range)};
    return viewpoint;
}

Viewpoint unbounded(const Viewpoint& viewpoint) {
    return {.lens = viewpoint.lens, .tile_rows = std::bit_cast<TileRows>(TileMask::all())};
}

Overlap overlap_of(const Viewpoint& viewpoint, const OrientedBox& box) {
    bool whole = true;
    for (const vec4& plane : viewpoint.planes) {
        if (plane == vec4(0)) break;
        const vec2 range = range_over(plane, box);
        if (range.y < 0) return Overlap::none;
        whole = whole && range.x >= 0;
    }
    if (viewpoint.to_tiles.across == vec4(0) && viewpoint.tile_rows.front().x != 0)
        return whole ? Overlap::all : Overlap::some;
    const TileSpan span = tiles_under(viewpoint.to_tiles, box);
    for (uint row = span.first_row; row < span.end_row; ++row) {
        if ((viewpoint.tile_rows[row / 4][static_cast<int>(row % 4)] & span.columns) != 0) return Overlap::some;
    }
    return Overlap::none;
}

}  // namespace highvane::render
