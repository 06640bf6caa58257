#include "demos/valley_ground.h"

#include "demos/drawing.h"

#include <glm/geometric.hpp>

namespace highvane::tools::demos {
namespace {

/// Sharp crests. Each octave is strongest on the crests of the one before, which leaves the hollows smooth.
float crests(vec2 at) {
    float sum = 0;
    float weight = 0.55F;
    for (int cells = 5; cells < 200; cells = cells * 2 + 1) {
        // Turning each octave hides the grid.
        at = vec2(at.x + at.y, at.y - at.x) * 0.7F + 0.37F;
        const float crest = 1 - 4 * std::abs(noise(at, {cells, cells}, 1) - 0.5F);
        sum += crest * crest * weight;
        weight *= 0.26F + 0.3F * crest;
    }
    return sum;
}

vec4 turf_texel(vec2 at) {
    const vec3 green = glm::mix(display(0x527428), display(0x84963A), noise(at, {14, 14}, 3));
    return {green * (0.68F + 0.64F * noise(at, {64, 64}, 3)), 1};
}

float cliff_relief(vec2 at) {
    return 1 - 2 * std::abs(noise(at, {5, 5}, 6) - 0.5F);
}

vec4 cliff_texel(vec2 at) {
    const vec3 stone = glm::mix(display(0x585858), display(0x908472), noise(at + 0.5F, {3, 3}, 5));
    return {stone * (0.25F + 0.85F * cliff_relief(at)), 1};
}

vec4 cliff_normal(vec2 at) {
    constexpr float step = 1.0F / 256;
    const vec2 slope = vec2(cliff_relief(at - vec2(step, 0)), cliff_relief(at + vec2(0, step))) - cliff_relief(at);
    return {glm::normalize(vec3(slope * 16.0F, 1)) / 2.0F + 0.5F, 1};
}

vec4 shingle_texel(vec2 at) {
    return {display(0xA09478) * (0.55F + 0.9F * noise(at, {40, 40}, 3)), 1};
}

}  // namespace

float valley_height(vec2 place) {
    const vec2 at = place / valley_side + 0.5F;
    const vec2 bend = (vec2(noise(at, {9, 9}, 3), noise(at + 0.43F, {9, 9}, 3)) - 0.5F) * 520.0F;
    const float from_lake = glm::length((place + bend) * vec2(1, 0.45F));
    const float floor = 26 * glm::smoothstep(130.0F, 400.0F, from_lake) - 12 + 9 * (noise(at, {40, 40}, 4) - 0.5F);
    const float walls = glm::smoothstep(230.0F, 1500.0F, from_lake);
    return floor + walls * (190 + 620 * crests(at + bend / valley_side * 0.3F));
}

SharedImage valley_woods() {
    return drawn({256, 256},
                 [](vec2 at) { return vec4(glm::smoothstep(0.47F, 0.55F, noise(at + 0.2F, {17, 17}, 4))); });
}

Terrain valley_ground(const SharedImage& woods) {
    constexpr std::uint32_t samples = 769;
    Terrain terrain{.corner = {-valley_side / 2, 0, -valley_side / 2},
                    .size = {valley_side, valley_side},
                    .samples = {samples, samples},
                    .name = "valley"};
    for (std::uint32_t index = 0; index < samples * samples; ++index) {
        const vec2 at = vec2(glm::uvec2(index % samples, index / samples)) / float{samples - 1};
        terrain.heights.push_back(valley_height((at - 0.5F) * valley_side));
        // It also hides that the layers repeat.
        const vec3 tone = glm::mix(vec3(0.55F, 0.68F, 0.62F), vec3(1, 1, 0.95F),
                                   glm::smoothstep(0.25F, 0.7F, noise(at, {60, 60}, 3)));
        const vec3 color = glm::mix(tone, vec3(1), glm::smoothstep(200.0F, 450.0F, terrain.heights.back()));
        terrain.colors.push_back({color.r, color.g, color.b});
    }
    const SharedImage turf = drawn({256, 256}, turf_texel);
    terrain.layers = {{.color = turf, .tile = 5},
                      {.color = turf,
                       .tint = {0.6F, 0.45F, 0.4F},
                       .tile = 5,
                       .where = {.height = Interval{3, tree_line}, .mask = woods}},
                      {.color = turf,
                       .tint = {1.3F, 0.9F, 1.3F},
                       .tile = 9,
                       .where = {.height = Interval{tree_line, 2000}},
                       .height_blend = 140},
                      {.color = drawn({256, 256}, shingle_texel),
                       .tile = 4,
                       .where = {.height = Interval{-100, 0.6F}},
                       .height_blend = 1.2F},
                      {.color = drawn({256, 256}, cliff_texel),
                       .normal = drawn({256, 256}, cliff_normal),
                       .roughness = 0.85F,
                       .tile = 90,
                       .where = {.slope = Interval{41, 90}},
                       .slope_blend = 14},
                      {.tint = {0.85F, 0.87F, 0.92F},
                       .roughness = 0.6F,
                       .where = {Interval{0, 50}, Interval{470, 2000}},
                       .slope_blend = 16,
                       .height_blend = 160}};
    return terrain;
}

}  // namespace highvane::tools::demos
