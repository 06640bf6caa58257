#include "render/water/bodies.h"

#include "render/cells/sight.h"
#include "render/water/ripples.h"

#include <algorithm>
#include <map>

namespace highvane::render {
namespace {

double coverage_of(const WaterOutline& outline, Size size) {
    constexpr int probes = 16;
    int inside = 0;
    scene::GridSpan{{0, 0}, {probes - 1, probes - 1}}.each([&](glm::ivec2 probe) {
        const vec4 pixel((vec2(probe) + 0.5F) / float{probes} * vec2(size.width, size.height), 1, 0);
        inside += std::ranges::all_of(outline.edges, [&](const vec4& edge) { return dot(edge, pixel) >= 0; }) ? 1 : 0;
    });
    return static_cast<double>(inside) / (probes * probes);
}

/// Gives nothing for water that is seen exactly edge-on.
std::optional<SeenWater> seen_from(const Shot& shot, const Water& water) {
    const Eye& eye = shot.eye;
    const glm::dmat3 axes = scene::ground_axes(shot.scene.space);
    const glm::dvec3 corner = (to_glm(water.corner) - eye.position) * axes;
    // From a place on the level, and 1, to clip space.
    const glm::dmat4x3 clip_rows =
        transpose(eye.to_clip() * glm::dmat3x4({axes[0], 0}, {axes[2], 0}, {axes[1] * corner.y, 1}));
    const glm::dvec2 half = glm::dvec2(eye.size.width, eye.size.height) / 2.0;
    const glm::dmat3 to_pixel = transpose(
        glm::dmat3((clip_rows[0] + clip_rows[3]) * half.x, (clip_rows[1] + clip_rows[3]) * half.y, clip_rows[3]));
    const glm::dmat3 rays = transpose(inverse(to_pixel));
    if (!is_finite(glm::dmat4(rays)) || (eye.perspective() && std::abs(corner.y) < 1e-7 * eye.near_plane))
        return std::nullopt;

    const auto edge = [](const glm::dvec3& function) {
        return vec4(function / std::max(length(glm::dvec2(function)), 1e-30), 0);
    };
    const WaterOutline outline{
        {edge(rays[0] - rays[2] * corner.x), edge(rays[2] * (corner.x + water.size.x) - rays[0]),
         edge(rays[1] - rays[2] * corner.z), edge(rays[2] * (corner.z + water.size.y) - rays[1])},
        vec4(rays * clip_rows[2], 0)};
    const glm::dvec3 extent(water.size.x / 2, 0, water.size.y / 2);
    const OrientedBox box = upright_box(axes * (corner + extent), abs(axes * extent));
    const glm::dvec3 middle = eye.position + glm::dvec3(box.center);
    const bool through_portals = shot.sight->reaches({middle - abs(axes * extent), middle + abs(axes * extent)});
    const bool in_view =
        through_portals && std::ranges::none_of(eye.planes(eye.near_plane, eye.far_plane),
                                                [&](const glm::dvec4& plane) { return outside(plane, box); });
    return SeenWater{&water, dot(to_glm(water.corner), axes[1]), corner.y, outline,
                     rays,   coverage_of(outline, eye.size),     in_view};
}

}  // namespace

std::vector<SeenWater> water_in_sight(const Shot& shot) {
    std::vector<SeenWater> bodies;
    shot.scene.waters.for_each([&](WaterId, const Water& water) {
        if ((water.layers & shot.eye.layers) == 0) return;
        const std::optional<SeenWater> seen = seen_from(shot, water);
        if (seen && (seen->in_view || !shot.settings.reflection_culling)) bodies.push_back(*seen);
    });
    std::ranges::stable_sort(bodies, std::greater{}, [](const SeenWater& body) { return std::abs(body.rise); });
    return bodies;
}

std::vector<double> levels_to_mirror(std::span<const SeenWater> bodies) {
    // Water that is out of view never takes the place of any that is in it.
    std::map<double, double> claims;
    for (const SeenWater& body : bodies) {
        if (body.water->reflects && body.rise < 0) claims[body.level] += body.in_view ? body.coverage + 1e-6 : 0;
    }
    std::vector<double> levels;
    levels.reserve(claims.size());
    for (const auto& [level, claim] : claims) levels.push_back(level);
    std::ranges::stable_sort(levels, std::greater{}, [&](double level) { return claims[level]; });
    return levels;
}

WaterBody body_of(const Shot& shot, const Water& water) {
    constexpr double half_again_metres_a_second = 5;
    // In repeats a second, for ripples a metre long. Longer waves are faster, by the root of their length.
    constexpr std::array<glm::dvec2, ripple_reads> drifts{{{0.05, 0.017}, {-0.066, 0.05}, {0.004, -0.013}}};
    const Space& space = shot.scene.space;
    const double repeats = 1.0 / (water.wave_length * waves_a_repeat);
    const double wind = length(to_glm(shot.scene.lighting.wind)) / space.units_per_metre;
    WaterBody body{.corner = to_glm(water.corner) - shot.eye.position,
                   .repeats = static_cast<float>(repeats),
                   .color = to_glm(water.color),
                   .clarity = water.clarity,
                   .size = to_glm(water.size),
                   .slope = water.wave_slope * static_cast<float>(1 + wind / (wind + half_again_metres_a_second))};
    const glm::dvec3 eye = scene::to_ground(shot.eye.position, space) * repeats;
    const double travelled = shot.time / std::sqrt(water.wave_length / space.units_per_metre);
    for (uint read = 0; read < ripple_reads; ++read)
        body.phases.at(read) =
            fract(glm::dmat2(ripple_axes(read)) * glm::dvec2(eye.x, eye.z) + drifts.at(read) * travelled);
    return body;
}

}  // namespace highvane::render
