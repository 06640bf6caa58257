// Small landscapes, and the colours that give faults in them away.
#pragma once

#include "render/support/rig.h"

namespace highvane::test {

using Relief = std::function<double(glm::dvec2 place)>;

/// A square from `corner`, whose heights are those of `relief` at its X and Z.
inline Terrain terrain_of(glm::dvec2 corner, float side, std::uint32_t samples, const Relief& relief) {
    Terrain terrain{.corner = {corner.x, 0, corner.y}, .size = {side, side}, .samples = {samples, samples}};
    for (std::uint32_t index = 0; index < samples * samples; ++index) {
        const glm::dvec2 share = glm::dvec2(glm::uvec2(index % samples, index / samples)) / (samples - 1.0);
        terrain.heights.push_back(static_cast<float>(relief(corner + share * double{side})));
    }
    return terrain;
}

/// At a height of 0, around the origin.
inline Terrain level_ground(float side, std::uint32_t samples = 65) {
    return terrain_of(glm::dvec2(-side / 2), side, samples, [](glm::dvec2) { return 0; });
}

inline double rolling_hills(glm::dvec2 place) {
    return 14 * std::sin(place.x / 41) * std::cos(place.y / 57) + 2 * std::sin(place.x / 9 + place.y / 13);
}

/// X runs right and Z down.
inline Camera from_above(float height, glm::dvec2 middle = {}) {
    return {.position = {middle.x, 200, middle.y},
            .target = {middle.x, 0, middle.y},
            .up = Vec3{0, 0, -1},
            .height = height,
            .far_plane = 400};
}

/// Surfaces then show about their own colour, and gaps are magenta.
inline const Lighting even_light{.ambient = {1, 1, 1}, .background = {1, 0, 1}};
inline const Lighting sunny{
    .sun = Sun{.direction = {-0.6F, -0.6F, -0.4F}, .intensity = 2.5F, .shadow_distance = 200.0F},
    .ambient = {0.2F, 0.2F, 0.25F},
    .background = {0.3F, 0.5F, 0.9F}};

inline bool is_gap(Rgba color) {
    return color == Rgba(255, 0, 255, 255);
}

inline bool is_reddish(Rgba color) {
    return color.r > std::max(color.g, color.b) + 24;
}

inline SharedImage shared(Image image) {
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace highvane::test
