#include "why/lookouts.h"

#include "measure/vectors.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace highvane::tools {
namespace {

constexpr double eye_height = 1.7;

std::optional<RayHit> first_hit(const Scene& scene, const glm::dvec3& from, Vec3 direction) {
    return scene.cast_ray({.ray = {position_of(from), direction}});
}

/// The eye above the lowest floor under `from` that has room to stand: the street, and not the roof over it.
std::optional<glm::dvec3> standing_under(const Scene& scene, glm::dvec3 from) {
    constexpr int most_floors = 16;
    constexpr float steepest = 0.7F;
    constexpr glm::dvec3 step(0, 0.01, 0);
    std::optional<glm::dvec3> eye;
    for (int floor = 0; floor < most_floors; ++floor) {
        const std::optional<RayHit> hit = first_hit(scene, from, {0, -1, 0});
        if (!hit) break;
        const glm::dvec3 feet = vector_of(hit->position);
        const std::optional<RayHit> ceiling = first_hit(scene, feet + step, {0, 1, 0});
        // Under a surface that has no underside, it would be inside something solid.
        const bool room = ceiling ? ceiling->distance > eye_height * 1.2 : floor == 0;
        if (room && hit->normal.y > steepest) eye = feet + glm::dvec3(0, eye_height, 0);
        from = feet - step;
    }
    return eye;
}

bool under_water(const Scene& scene, const glm::dvec3& eye) {
    return std::ranges::any_of(scene.waters(), [&](WaterId id) {
        const Water& water = scene.water(id);
        const glm::dvec3 from = eye - vector_of(water.corner);
        return from.y < 0 && from.x >= 0 && from.x <= water.size.x && from.z >= 0 && from.z <= water.size.y;
    });
}

/// How far one sees each way. It is 0 where there is nothing to see.
std::vector<std::pair<double, Vec3>> sights_from(const Scene& scene, const glm::dvec3& eye) {
    constexpr int headings = 16;
    std::vector<std::pair<double, Vec3>> sights;
    for (int heading = 0; heading < headings; ++heading) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(heading) / headings;
        const Vec3 direction{std::sin(angle), 0, std::cos(angle)};
        const std::optional<RayHit> hit = first_hit(scene, eye, direction);
        sights.emplace_back(hit ? hit->distance : 0, direction);
    }
    return sights;
}

}  // namespace

std::vector<Lookout> lookouts_along(std::span<const CameraPath> paths) {
    std::vector<Lookout> lookouts;
    for (const CameraPath& path : paths) {
        const std::string name = path.name.empty() ? "camera" : path.name;
        if (path.duration() <= 0) {
            lookouts.push_back({name, path.at(0)});
            continue;
        }
        for (const double time : {0.0, path.duration() / 2, path.duration()})
            lookouts.push_back({fmt::format("{} at {:.3g} s", name, time), path.at(time), time});
    }
    return lookouts;
}

std::vector<Lookout> lookouts_at_eye_height(const Scene& scene, std::size_t count) {
    const std::optional<Bounds> bounds = scene.bounds();
    if (!bounds) return {};
    const glm::dvec3 low = vector_of(bounds->min);
    const glm::dvec3 high = vector_of(bounds->max);
    // The R2 sequence: however many of its points are taken, they lie evenly over the square. It starts in the middle.
    constexpr glm::dvec2 stride(0.7548776662, 0.5698402910);
    constexpr std::size_t tries_a_view = 500;
    constexpr double least_sight = 3;
    std::vector<Lookout> lookouts;
    for (std::size_t index = 0; index < count * tries_a_view && lookouts.size() < count; ++index) {
        const glm::dvec2 at = fract(0.5 + stride * static_cast<double>(index));
        const auto eye = standing_under(scene, mix(low, high, glm::dvec3(at.x, 1, at.y)) + glm::dvec3(0, 1, 0));
        if (!eye || under_water(scene, *eye)) continue;
        const auto [distance, direction] = std::ranges::max(sights_from(scene, *eye));
        if (distance < least_sight) continue;
        const Camera camera{.position = position_of(*eye), .target = position_of(*eye + vector_of(direction) * 10.0)};
        lookouts.push_back({fmt::format("standing at {:.1f},{:.1f},{:.1f}", eye->x, eye->y, eye->z), camera});
    }
    return lookouts;
}

}  // namespace highvane::tools
