#include "demos/finishes.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace highvane::tools::demos {
namespace {

using glm::mix;
using glm::smoothstep;

constexpr std::uint32_t haze = 0xBFD2E8;

vec4 plaster_texel(vec2 at) {
    const float stain = smoothstep(0.5F, 0.8F, noise(at, {5, 3}, 5));
    return {mix(vec3(1), {0.87F, 0.84F, 0.8F}, stain) - 0.07F * noise(at, {24, 24}, 3), 1};
}

/// Stones in staggered courses, whose corners are rounded by `rounding` of their height.
vec4 masonry_texel(vec2 at, glm::ivec2 count, float rounding, float joint) {
    vec2 place = (at + (vec2(noise(at, {12, 9}, 2), noise(at, {9, 12}, 2)) - 0.5F) * 0.06F * rounding) * vec2(count);
    const int course = static_cast<int>(place.y + static_cast<float>(count.y)) % count.y;
    place.x += 1 + cell_value({course, 3});
    const glm::ivec2 stone{static_cast<int>(place.x) % count.x, course};
    const vec2 size = static_cast<float>(count.y) / vec2(count);
    const vec2 corner = glm::abs(glm::fract(place) - 0.5F) * size - (size / 2.0F - rounding);
    const float face = smoothstep(0.0F, 0.7F, 1 - glm::length(glm::max(corner, 0.0F)) / rounding);
    const vec3 color = mix(vec3(1, 0.95F, 0.88F), {0.95F, 0.96F, 0.98F}, cell_value(stone + 40));
    return {color * mix(joint, 0.86F + 0.18F * cell_value(stone), face) - 0.08F * noise(at, {32, 32}, 2), 1};
}

vec4 tiles_texel(vec2 at) {
    const vec2 place = at * vec2(12, 8);
    const vec2 within = glm::fract(place);
    const float barrel = 4 * within.x * (1 - within.x);
    const float overlap = smoothstep(0.0F, 0.3F, within.y);
    const vec3 clay = mix(vec3(0.88F, 0.78F, 0.74F), {1, 1, 0.95F}, cell_value(place));
    return {clay * mix(0.55F, 1.05F, barrel) * mix(0.78F, 1.0F, overlap) * (0.88F + 0.2F * noise(at, {3, 3}, 2)), 1};
}

vec4 slats_texel(vec2 at) {
    return {vec3(mix(0.62F, 1.0F, smoothstep(0.0F, 0.45F, glm::fract(at.y * 8)))), 1};
}

/// A casement of six panes, with curtains drawn back.
vec4 panes_texel(vec2 at) {
    const vec2 from_middle = glm::abs(glm::fract(at * vec2(2, 3)) - 0.5F);
    if (from_middle.x > 0.42F || from_middle.y > 0.46F) return {display(0xF0EADC), 1};
    const bool curtain = std::abs(at.x - 0.5F) > 0.14F + 0.3F * std::sqrt(at.y);
    return {curtain ? display(0x8A8C8C) : mix(display(0x283440), display(0x4A6478), at.y), 1};
}

/// A round spray of leaves, one to each cell of a shaken grid.
vec4 leaves_texel(vec2 at) {
    vec4 texel{vec3(0.85F), 0};
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const glm::ivec2 cell = glm::ivec2(at * 9.0F) + glm::ivec2(neighbour % 3, neighbour / 3) - 1;
        const vec2 middle = vec2(cell) + vec2(cell_value(cell + 20), cell_value(cell + 50));
        if (glm::length(middle - 4.5F) > 3.7F) continue;
        const vec2 axis = glm::normalize(middle - 4.5F);
        const vec2 offset = at * 9.0F - middle;
        const float along = glm::dot(offset, axis) / 0.8F;
        const float across = std::abs(offset.x * axis.y - offset.y * axis.x);
        if (across < 0.4F * (1 - along * along)) texel = {vec3(0.72F + 0.24F * cell_value(cell) + 0.1F * along), 1};
    }
    return texel;
}

/// Dark woods, with meadows and bare rock between them.
vec4 woods_texel(vec2 at) {
    const vec3 open = mix(display(0x648850), display(0x8C9464), smoothstep(0.45F, 0.7F, noise(at, {11, 11}, 3)));
    const vec3 wood = mix(display(0x143C38), display(0x487848), noise(at, {64, 64}, 2));
    return {mix(wood, open, smoothstep(0.52F, 0.66F, noise(at, {13, 13}, 4))), 1};
}

vec4 sky_texel(vec2 at) {
    const float height = std::abs(1 - 2 * at.y);
    // The sea lights things from below.
    if (at.y > 0.5F) return {mix(display(haze), display(0x2C6884), smoothstep(0.0F, 0.04F, height)), 1};
    vec3 color = mix(display(0xF8E8D4), display(0x9CC6EC), smoothstep(0.0F, 0.15F, height));
    color = mix(color, display(0x5490DC), smoothstep(0.08F, 0.45F, height));
    if (height > 0.35F) return {color, 1};

    // The root flattens the clouds towards the horizon.
    const vec2 place{at.x + 0.2F, std::sqrt(height)};
    const float density = noise(place, {44, 17}, 5);
    const float cover = smoothstep(0.55F, 0.68F, density - height * height) * smoothstep(0.01F, 0.12F, height);
    if (cover == 0) return {color, 1};
    const float lit = smoothstep(-0.14F, 0.1F, density - noise(place + vec2(0.002F, 0.012F), {44, 17}, 3));
    return {mix(color, mix(display(0xC8CCE0), display(0xFFFAF0), lit), cover), 1};
}

Swatch swatch(Material material, float metres, std::uint32_t side, vec4 (*texel)(vec2)) {
    return {{std::move(material), {{MapSlot::base_color, drawn({side, side}, texel)}}}, metres};
}

}  // namespace

Swatches make_swatches() {
    const auto stone_texel = [](vec2 at) { return masonry_texel(at, {5, 10}, 0.1F, 0.68F); };
    const auto cobbles_texel = [](vec2 at) { return masonry_texel(at, {8, 11}, 0.26F, 0.6F); };
    return {{Finish::plain, {{{.name = "plain", .roughness = 0.7F}}}},
            {Finish::plaster, swatch({.name = "plaster"}, 11, 128, plaster_texel)},
            {Finish::stone, swatch({.name = "stone"}, 5, 256, stone_texel)},
            {Finish::cobbles, swatch({.name = "cobbles", .roughness = 0.75F}, 3.5F, 256, cobbles_texel)},
            {Finish::tiles, swatch({.name = "tiles", .roughness = 0.85F}, 5, 128, tiles_texel)},
            {Finish::slats, swatch({.name = "slats", .roughness = 0.7F}, 1.2F, 64, slats_texel)},
            {Finish::panes, swatch({.name = "panes", .roughness = 0.6F}, 1, 64, panes_texel)},
            {Finish::leaves, swatch({.name = "leaves", .alpha_cutoff = 0.5F}, 1, 128, leaves_texel)},
            {Finish::flame, {{{.name = "flame", .emissive = {6, 2.2F, 0.3F}}}}},
            {Finish::woods, swatch({.name = "woods"}, 700, 256, woods_texel)}};
}

Lighting afternoon() {
    const vec3 air = rgb(haze);
    return {.sun = Sun{.direction = {0.72F, -0.4F, -0.57F},
                       .color = {1, 0.77F, 0.5F},
                       .intensity = 5,
                       .shadow_distance = 320.0F},
            .ambient = {0.13F, 0.06F, 0.04F},  // Stands for the light that sunlit walls and paving throw back.
            .fog = Fog{.color = {air.r, air.g, air.b}, .start = 120, .end = 3400},
            .environment = Environment{.image = drawn({2048, 1024}, sky_texel), .background = true}};
}

}  // namespace highvane::tools::demos
