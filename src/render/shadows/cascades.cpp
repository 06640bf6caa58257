#include "render/shadows/cascades.h"

#include "render/cells/sight.h"

#include <limits>

namespace highvane::render {
namespace {

constexpr double usual_shadow_metres = 100;
constexpr double logarithmic_share = 0.8;
constexpr double fading_share = 0.1;
/// How far from a surface its shadow is read: the offset along its normal, and the filter.
constexpr double reach_texels = 4;
/// A map's size changes in steps, so that a slow zoom moves its texels now and then and not in every frame.
constexpr double size_steps_an_octave = 8;

/// The range of depth moves in steps of a side, so it takes two to hold a slice wherever that is.
constexpr double depth_in_sides = 2;

struct Ball {
    glm::dvec3 center;
    double radius;
};

/// Along the eye's own axes, so that turning does not change it.
Ball ball_around_slice(const Eye& eye, double from, double to) {
    const auto reach = [&](const glm::dvec3& center, double depth) {
        double farthest = 0;
        for (const glm::dvec3& corner : eye.corners_at(depth)) farthest = max(farthest, distance(corner, center));
        return farthest;
    };
    const glm::dvec3 front = eye.point_at({0, 0}, from);
    const glm::dvec3 back = eye.point_at({0, 0}, to);
    const double widening = std::pow(reach(back, to), 2) - std::pow(reach(front, from), 2);
    const glm::dvec3 center = mix(front, back, clamp(0.5 + widening / (2 * dot(back - front, back - front)), 0.0, 1.0));
    return {center, max(reach(center, from), reach(center, to))};
}

/// Across the map, down it, and towards the sun. As in the camera's clip space, front faces wind counter-clockwise.
glm::dmat3 sun_axes(const Sun& sun, const Space& space) {
    const glm::dvec3 toward = -normalize(glm::dvec3(to_glm(sun.direction)));
    const glm::dvec3 level = cross(up_vector(space), toward);
    const glm::dvec3 across = length(level) > 1e-6 ? normalize(level) : glm::dvec3(1, 0, 0);
    return {across, cross(across, toward), toward};
}

/// The planes of a slice, sorted by how the sun sees them.
struct Outline {
    std::vector<vec4> back_planes;
    /// Each lies along the light, through an edge between a back plane and a front one.
    std::vector<glm::dvec4> sides;
};

Outline outline_of(std::array<glm::dvec4, 6> planes, const glm::dvec3& toward, double margin) {
    Outline outline;
    for (glm::dvec4& plane : planes) plane.w += margin;
    for (std::size_t back = 0; back < planes.size(); ++back) {
        const double rise = dot(glm::dvec3(planes.at(back)), toward);
        if (rise < 0) continue;
        outline.back_planes.emplace_back(planes.at(back));
        for (std::size_t front = 0; front < planes.size(); ++front) {
            const double fall = -dot(glm::dvec3(planes.at(front)), toward);
            if (fall > 0 && front / 2 != back / 2)
                outline.sides.push_back(planes.at(back) * fall + planes.at(front) * rise);
        }
    }
    return outline;
}

/// `corner` is that of the map, relative to the eye.
TileMask tiles_within(const Outline& outline, const glm::dmat3& axes, const glm::dvec3& corner, double tile) {
    std::array<glm::dvec2, tiles_a_side> ranges{};
    ranges.fill({0, tiles_a_side});
    for (const glm::dvec4& side : outline.sides) {
        const glm::dvec2 slope = glm::dvec3(side) * axes * tile;
        const double at_corner = dot(side, glm::dvec4(corner, 1)) + max(slope.y, 0.0);
        for (uint row = 0; row < tiles_a_side; ++row) {
            glm::dvec2& range = ranges.at(row);
            const double height = at_corner + slope.y * row;
            if (slope.x > 0) range.x = max(range.x, -height / slope.x);
            if (slope.x < 0) range.y = min(range.y, -height / slope.x);
            if (slope.x == 0 && height < 0) range.y = -1;
        }
    }
    TileMask mask;
    std::ranges::transform(ranges, mask.rows.begin(),
                           [](glm::dvec2 range) { return range.x <= range.y ? columns_between(range) : 0; });
    return mask;
}

double split_depth(const Eye& eye, double end, double share) {
    const double even = mix(eye.near_plane, end, share);
    return eye.perspective() ? mix(even, eye.near_plane * std::pow(end / eye.near_plane, share), logarithmic_share)
                             : even;
}

Cascade fit_slice(const Shot& shot, const glm::dmat3& axes, double from, double to) {
    const Eye& eye = shot.eye;
    const Ball ball = ball_around_slice(eye, from, to);
    // The map moves by whole tiles, and so gives one up.
    const double texels_a_tile = tile_texels(shot.settings);
    const double least_texel = 2 * ball.radius / (texels_a_tile * (tiles_a_side - 1) - 2 * reach_texels);
    const double texel = std::exp2(std::ceil(std::log2(least_texel) * size_steps_an_octave) / size_steps_an_octave);
    const double tile = texel * texels_a_tile;
    const double side = texel * shot.settings.shadow_size;

    const glm::dvec3 steps(tile, tile, side);
    const glm::dvec3 lowest = (eye.position + eye.axes * ball.center) * axes - ball.radius - reach_texels * texel;
    const glm::dvec3 corner = floor(lowest / steps);
    const glm::dvec3 eye_in_map = eye.position * axes - corner * steps;
    const auto axis = [&](int index, double unit) { return glm::dvec4(axes[index], eye_in_map[index]) / unit; };
    const glm::dvec4 one(0, 0, 0, 1);
    Outline outline = outline_of(eye.planes(from, to), axes[2], reach_texels * texel);
    return {.grid = {axes, texel, corner.z * side},
            .corner = glm::dvec2(corner),
            .to_clip = transpose(
                glm::dmat4(axis(0, side / 2) - one, axis(1, side / 2) - one, axis(2, side * depth_in_sides), one)),
            .to_tiles = {axis(0, tile), axis(1, tile)},
            .needed = tiles_within(outline, axes, axes * -eye_in_map, tile),
            .back_planes = std::move(outline.back_planes)};
}

/// The foreground starts nearer than the world, and may be seen through a wider lens.
Cascade fit_first_slice_of_both(const Shot& shot, const glm::dmat3& axes, double to) {
    const Shot close = shot.of(DrawLayer::foreground);
    const bool wider = length(close.eye.point_at({1, 1}, to)) > length(shot.eye.point_at({1, 1}, to));
    return fit_slice(wider ? close : shot, axes, min(close.eye.near_plane, shot.eye.near_plane), to);
}

double reach_of(const Sun& sun, const Space& space) {
    return sun.shadow_distance ? *sun.shadow_distance : usual_shadow_metres * space.units_per_metre;
}

}  // namespace

double depth_of_full_shadows(const Shot& shot) {
    const Sun* sun = shot.sun();
    return sun != nullptr && sun->shadows ? reach_of(*sun, shot.scene.space) * (1 - fading_share) : 0;
}

SunShadowConstants first_cascade_only(SunShadowConstants constants) {
    constants.distance = min(constants.distance, constants.ends.x);
    constants.fade_slope = static_cast<float>(1 / max(constants.distance * fading_share, 1e-12));
    return constants;
}

Cascades fit_cascades(const Shot& shot, bool foreground) {
    const Sun* sun = shot.sun();
    if (sun == nullptr || !sun->shadows) return {};
    const Eye& eye = shot.eye;
    const double reach = reach_of(*sun, shot.scene.space);
    const double end = min(reach, eye.far_plane);
    if (end <= eye.near_plane) return {};

    const glm::dmat3 axes = sun_axes(*sun, shot.scene.space);
    const double texels = shot.settings.shadow_size;
    Cascades cascades{.constants = {.axes = {vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2] / depth_in_sides, 0)},
                                    .ends = vec4(std::numeric_limits<float>::infinity()),
                                    .texel = static_cast<float>(1 / texels),
                                    .distance = static_cast<float>(reach),
                                    .fade_slope = static_cast<float>(1 / (reach * fading_share))}};
    const int count = static_cast<int>(shot.settings.cascades);
    for (int index = 0; index < count; ++index) {
        const double from = split_depth(eye, end, static_cast<double>(index) / count);
        const double to = split_depth(eye, end, (index + 1.0) / count);
        Cascade& cascade = cascades.list.emplace_back(index == 0 && foreground ? fit_first_slice_of_both(shot, axes, to)
                                                                               : fit_slice(shot, axes, from, to));
        if (shot.sight != nullptr && shot.sight->sunless) cascade.needed = {};
        const mat4& to_clip = cascade.to_clip;
        cascades.constants.cascades.at(index) = {to_clip[3].x / 2 + 0.5F, to_clip[3].y / 2 + 0.5F, to_clip[3].z,
                                                 1 / (cascade.grid.texel * texels)};
        if (index + 1 < count) cascades.constants.ends[index] = static_cast<float>(to);
    }
    return cascades;
}

}  // namespace highvane::render
