#include "render/shadows/cascades.h"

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

/// Keeps the planes that the sweep does not cross, and adds one along each edge between those and the others.
std::vector<vec4> swept(std::array<glm::dvec4, 6> planes, const glm::dvec3& toward, double margin) {
    std::vector<vec4> result;
    for (glm::dvec4& plane : planes) plane.w += margin;
    for (std::size_t kept = 0; kept < planes.size(); ++kept) {
        const double rise = dot(glm::dvec3(planes.at(kept)), toward);
        if (rise < 0) continue;
        result.emplace_back(planes.at(kept));
        for (std::size_t crossed = 0; crossed < planes.size(); ++crossed) {
            const double fall = -dot(glm::dvec3(planes.at(crossed)), toward);
            if (fall <= 0 || crossed / 2 == kept / 2) continue;
            const glm::dvec4 edge = planes.at(kept) * fall + planes.at(crossed) * rise;
            if (const double size = length(glm::dvec3(edge)); size > 1e-9) result.emplace_back(edge / size);
        }
    }
    return result;
}

double split_depth(const Eye& eye, double end, double share) {
    const double even = mix(eye.near_plane, end, share);
    return eye.perspective() ? mix(even, eye.near_plane * std::pow(end / eye.near_plane, share), logarithmic_share)
                             : even;
}

}  // namespace

Cascades fit_cascades(const Shot& shot) {
    const Sun* sun = shot.sun();
    if (sun == nullptr || !sun->shadows) return {};
    const Eye& eye = shot.eye;
    const double usual_reach = usual_shadow_metres * shot.scene.space.units_per_metre;
    const double reach = sun->shadow_distance ? *sun->shadow_distance : usual_reach;
    const double end = min(reach, eye.far_plane);
    if (end <= eye.near_plane) return {};

    const glm::dmat3 axes = sun_axes(*sun, shot.scene.space);
    const double texels = shot.settings.shadow_size;
    Cascades cascades{.constants = {.axes = {vec4(axes[0], 0), vec4(axes[1], 0), vec4(axes[2], 0)},
                                    .ends = vec4(std::numeric_limits<float>::infinity()),
                                    .texel = static_cast<float>(1 / texels),
                                    .distance = static_cast<float>(reach),
                                    .fade_slope = static_cast<float>(1 / (reach * fading_share))}};
    const int count = static_cast<int>(shot.settings.cascades);
    for (int index = 0; index < count; ++index) {
        const double from = split_depth(eye, end, static_cast<double>(index) / count);
        const double to = split_depth(eye, end, (index + 1.0) / count);
        const Ball ball = ball_around_slice(eye, from, to);
        const double least_side = 2 * ball.radius / (1 - 2 * (reach_texels + 1) / texels);
        const double side = std::exp2(std::ceil(std::log2(least_side) * size_steps_an_octave) / size_steps_an_octave);
        const double texel = side / texels;

        const glm::dvec3 corner = floor(((eye.position + eye.axes * ball.center) * axes - side / 2) / texel) * texel;
        const glm::dvec3 offset = (eye.position * axes - corner) / side;
        cascades.constants.cascades.at(index) = {offset, 1 / side};
        if (index + 1 < count) cascades.constants.ends[index] = static_cast<float>(to);

        const glm::dmat4 rows(glm::dvec4(axes[0] * (2 / side), offset.x * 2 - 1),
                              glm::dvec4(axes[1] * (2 / side), offset.y * 2 - 1), glm::dvec4(axes[2] / side, offset.z),
                              glm::dvec4(0, 0, 0, 1));
        cascades.list.push_back({transpose(rows), texel, swept(eye.planes(from, to), axes[2], reach_texels * texel)});
    }
    return cascades;
}

}  // namespace highvane::render
