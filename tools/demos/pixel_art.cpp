#include "demos/pixel_art.h"

#include <glm/geometric.hpp>

#include <array>
#include <string_view>

namespace highvane::tools::demos {
namespace {

using glm::ivec2;

constexpr vec4 blank{0};

vec4 ink(std::uint32_t hex) {
    return {display(hex), 1};
}

/// One of three inks, from dark to light, with ragged steps between them.
vec4 shaded_ink(const std::array<std::uint32_t, 3>& inks, float light, ivec2 texel) {
    return ink(inks.at(static_cast<std::size_t>(glm::clamp(light * 3 + cell_value(texel) - 0.5F, 0.0F, 2.9F))));
}

// Each of these takes a texel of its own region.

vec4 waves_texel(ivec2 at) {
    const int crest = (at.x % 16 + at.x / 16 * 4 + at.y / 4 * 7) % 16;
    if (at.y % 8 == 3 - static_cast<int>(crest == 1 || crest == 2) && crest < 5) return ink(0x8FD3F0);
    return ink(at.y % 8 == 4 && crest < 6 ? 0x2F7FC4 : 0x3B93D6);
}

vec4 sand_texel(ivec2 at) {
    return shaded_ink({0xD9BE7C, 0xEBD596, 0xF6E7B4}, 0.5F + (cell_value(at + 40) - 0.5F) / 6, at);
}

vec4 lawn_texel(ivec2 at) {
    return ink(cell_value({at.x, at.y / 2}) < 0.07F ? 0x4F9A3C : cell_value(at + 9) < 0.04F ? 0x8CCF5C : 0x6BB54A);
}

vec4 blossom_texel(ivec2 at) {
    const auto steps_from = [&](ivec2 flower) { return std::abs(at.x - flower.x) + std::abs(at.y - flower.y); };
    const int steps = std::min(steps_from({4, 5}), steps_from({11, 11}));
    return steps > 1 ? lawn_texel(at) : ink(steps == 0 ? 0xF2B632 : 0xFFF6EE);
}

vec4 heart_texel(ivec2 at) {
    const auto inside = [](ivec2 texel) {
        const vec2 folded(std::abs(static_cast<float>(texel.x) - 7.5F), texel.y);
        return glm::distance(folded, vec2(3, 5)) < 3.6F || (texel.y >= 6 && folded.x + folded.y < 14);
    };
    if (inside(at)) return ink(at.x < 6 && at.y < 5 && at.x > 3 ? 0xFFC4C4 : at.x + at.y > 17 ? 0xB3233A : 0xE8384F);
    const bool rim =
        inside(at + ivec2(1, 0)) || inside(at - ivec2(1, 0)) || inside(at + ivec2(0, 1)) || inside(at - ivec2(0, 1));
    return rim ? ink(0x35121C) : blank;
}

vec4 trunk_texel(ivec2 at) {
    return at.y > 30 && at.x > 13 && at.x < 18 ? ink(at.x < 16 ? 0x7A5233 : 0x543722) : blank;
}

vec4 fir_texel(ivec2 at) {
    const int tier = at.y / 10;
    const auto drop = static_cast<float>(at.y % 10);
    const float across = (static_cast<float>(at.x) - 15.5F) / (0.8F + 2.2F * static_cast<float>(tier) + 0.85F * drop);
    if (tier > 3 || std::abs(across) > 1 - cell_value(at) / 6) return trunk_texel(at);
    return shaded_ink({0x16402F, 0x23623F, 0x4A9158}, 0.2F + drop / 18 - across / 3, at);
}

vec4 oak_texel(ivec2 at) {
    const vec2 from_middle = (vec2(at) - vec2(15.5F, 21)) / 15.0F;
    const float clump = noise(vec2(at) / 48.0F, {9, 9}, 1);
    if (glm::length(from_middle) > 0.8F + 0.25F * clump) return trunk_texel(at);
    return shaded_ink({0x2B6B35, 0x439043, 0x86C253}, 0.1F + 0.7F * clump - (from_middle.x + from_middle.y) / 3, at);
}

vec4 tent_texel(ivec2 at) {
    const float across = std::abs(static_cast<float>(at.x) - 15.5F);
    const auto height = static_cast<float>(at.y - 8);
    if (across > height * 0.68F) return at.y > 5 && across < 1 ? ink(0x543722) : blank;
    if (across < (height - 9) * 0.36F) return ink(0x2A1A1C);
    const bool stripe = static_cast<int>(across / std::max(height, 1.0F) * 8) % 2 == 1;
    return ink(at.x < 16 ? (stripe ? 0xF4E4C4 : 0xD9583C) : (stripe ? 0xCDB894 : 0xA93F2E));
}

vec4 logs_texel(ivec2 at) {
    if (at.y > 13) return at.x % 4 == 3 ? blank : ink(at.y == 14 ? 0x9A9CA6 : 0x62636E);
    const float off = std::abs(static_cast<float>(at.x) - 7.5F) / 2 + 10 - static_cast<float>(at.y);
    return std::abs(off) < 1.3F && at.x > 1 && at.x < 14 ? ink(off > 0 ? 0x7A5233 : 0x3A2418) : blank;
}

vec4 camper_texel(ivec2 at) {
    constexpr std::array rows{"   hh   ", "  hhhh  ", " hhhhhh ", "  ssss  ", "  sese  ", "  ssss  ", " cccccc ",
                              "cccccccc", "sccccccs", " cccccc ", " cccccc ", " bb  bb ", " bb  bb ", " ee  ee "};
    // Its body bobs over its legs.
    const ivec2 place(at.x % 16 - 4, at.y - 2 + static_cast<int>(at.y < 12 && at.x / 16 % 4 < 2));
    if (place.x < 0 || place.x > 7 || place.y < 0) return blank;
    constexpr std::string_view letters = "hsecb";
    constexpr std::array<std::uint32_t, 5> inks{0xD9583C, 0xF0BE94, 0x2A1A1C, 0x3D6FB5, 0x543722};
    const std::size_t letter = letters.find(rows.at(place.y)[place.x]);
    return letter < inks.size() ? ink(inks.at(letter)) : blank;
}

}  // namespace

SharedImage pixel_atlas() {
    constexpr std::array<std::pair<Region, vec4 (*)(ivec2)>, 10> pieces{{{waves_art, waves_texel},
                                                                         {sand_art, sand_texel},
                                                                         {lawn_art, lawn_texel},
                                                                         {blossom_art, blossom_texel},
                                                                         {heart_art, heart_texel},
                                                                         {fir_art, fir_texel},
                                                                         {oak_art, oak_texel},
                                                                         {tent_art, tent_texel},
                                                                         {logs_art, logs_texel},
                                                                         {camper_art, camper_texel}}};
    return drawn({128, 64}, [&](vec2 share) {
        for (const auto& [region, texel] : pieces) {
            const glm::uvec2 at = glm::uvec2(share * vec2(128, 64)) - glm::uvec2(region.x, region.y);
            if (at.x < region.width && at.y < region.height) return texel(at);
        }
        return blank;
    });
}

SharedImage puffs() {
    return drawn({128, 128}, [](vec2 share) {
        const float billow = noise(share, {8, 8}, 3);
        const float middle = glm::smoothstep(1.0F, 0.1F, glm::length(glm::fract(share * 2.0F) * 2.0F - 1.0F));
        return vec4(vec3(0.8F + 0.2F * billow), middle * glm::smoothstep(0.45F, 1.1F, billow + middle / 2));
    });
}

}  // namespace highvane::tools::demos
