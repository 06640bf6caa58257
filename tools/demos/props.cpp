// Plants, street furniture and boats.
#include "demos/pieces.h"

#include <array>
#include <cmath>

namespace highvane::tools::demos {
namespace {

using enum Finish;

constexpr std::uint32_t bark = 0x75604C, iron = 0x2C3A38, timber = 0xB0804E, canvas = 0xFFF6E4;

/// A trunk that forks at `fork` into five boughs, each with a clump of leaves, and one more clump on top.
void broad_tree(Sculptor& s, float fork, vec3 bough, vec3 clump, std::uint32_t green) {
    s.paint(plain, bark).lathe({}, 6, {{0.32F, 0}, {0.22F, 0.6F}, {0.17F, fork + 0.2F}});
    for (int index = 0; index < 5; ++index) {
        const auto step = static_cast<float>(index);
        const vec3 end = Spot{{0, fork + std::fmod(step * 0.37F, 0.8F), 0}, 72 * step}.moved(bough).at;
        s.paint(plain, bark).rod({0, fork, 0}, end, 0.16F).paint(leaves, green).foliage(end, clump, 16, 2.1F);
    }
    s.foliage({0, fork + bough.y + clump.y, 0}, clump * 1.15F, 20, 2.1F);
}

/// A point of a boat's port side. X runs from stern to bow, and Y from the waterline to the gunwale.
vec3 planking(vec2 at) {
    const float ahead = 2 * at.x - 0.8F;
    const float beam = (1 - ahead * ahead / 1.45F) * (0.75F + 0.3F * at.y * (2 - at.y));
    return {-beam, at.y * (0.6F + 0.3F * ahead * ahead), (at.x - 0.5F) * (4.8F + 0.8F * at.y)};
}

/// A strip of both sides and the stern, between two heights of `planking`.
void strake(Sculptor& s, float low, float high) {
    const auto port = [=](vec2 at) { return planking({at.x, glm::mix(low, high, at.y)}); };
    const auto starboard = [=](vec2 at) { return port({1 - at.x, at.y}) * vec3(-1, 1, 1); };
    s.sheet({8, 1}, port).sheet({8, 1}, starboard);
    s.face({starboard({1, 0}), port({0, 0}), port({0, 1}), starboard({1, 1})});
}

}  // namespace

void plane_tree(Sculptor& s) {
    broad_tree(s.named("plane tree"), 2.6F, {0, 1.7F, 1.6F}, vec3(1.4F), 0x8CB040);
}

void pine(Sculptor& s) {
    broad_tree(s.named("pine"), 6.5F, {0, 2, 2.4F}, {1.8F, 0.8F, 1.8F}, 0x608C3C);
}

void spruce(Sculptor& s) {
    constexpr int tiers = 9;
    s.named("spruce").paint(plain, bark).lathe({0, -1, 0}, 5, {{0.3F, 0}, {0.18F, 4}});
    s.paint(plain, 0x1E3420).lathe({}, 6, {{0.1F, 1.8F}, {1.5F, 2}, {0, 13.6F}});
    s.paint(leaves, 0x446C38);
    for (int tier = 0; tier < tiers; ++tier) {
        const float share = static_cast<float>(tier) / tiers;
        const float radius = 2.7F * (1 - share) + 0.1F;
        s.foliage({0, 2.4F + 11.2F * share, 0}, {radius, 0.45F, radius}, 22 - 2 * tier, 2.2F - 1.3F * share);
    }
}

void grass(Sculptor& s) {
    s.named("grass")
        .paint(plain, 0x8CA440, [](vec3 at) { return vec3(0.45F + 1.3F * at.y); })
        .blades(9, {0.025F, 0.42F}, 0.3F);
}

void flowers(Sculptor& s) {
    s.named("flowers").paint(plain, 0x6C9038).blades(3, {0.015F, 0.5F}, 0.1F);
    s.paint(plain, 0xFFD83C).lathe({0.1F, 0.46F, 0}, 5, {{0, 0}, {0.04F, 0.025F}, {0, 0.04F}});
    s.paint(plain, 0xFFFFFF).lathe({-0.08F, 0.38F, 0.1F}, 5, {{0, 0}, {0.04F, 0.02F}, {0, 0.035F}});
}

void cypress(Sculptor& s) {
    s.named("cypress")
        .paint(plain, 0x2E4A26)
        .lathe({}, 6, {{0.15F, 0}, {0.15F, 0.8F}, {0.75F, 2}, {0.6F, 6}, {0, 10.6F}});
    s.paint(leaves, 0x4C7638)
        .foliage({0, 3.8F, 0}, {0.95F, 3.2F, 0.95F}, 44, 1.5F)
        .foliage({0, 6.8F, 0}, {0.7F, 3.5F, 0.7F}, 32, 1.2F);
}

void bush(Sculptor& s) {
    s.named("bush").paint(leaves, 0xFFFFFF).foliage({0, 0.6F, 0}, vec3(0.8F), 20, 1.1F);
}

void flower_pot(Sculptor& s) {
    s.named("flower pot").paint(plain, 0xC06C44).lathe({}, 10, {{0.22F, 0}, {0.36F, 0.5F}, {0.4F, 0.58F}, {0, 0.55F}});
    s.paint(leaves, 0x64983A).foliage({0, 0.9F, 0}, vec3(0.36F), 14, 0.7F);
    s.paint(leaves, 0xFF5878).foliage({0, 1, 0}, vec3(0.44F), 12, 0.36F);
}

void lamp(Sculptor& s) {
    s.named("lamp")
        .paint(plain, iron)
        .lathe({}, 6, {{0.18F, 0}, {0.12F, 0.8F}, {0.06F, 1}, {0.04F, 3.2F}, {0.13F, 3.4F}});
    s.lathe({0, 3.9F, 0}, 6, {{0, 0}, {0.3F, 0}, {0.06F, 0.22F}, {0, 0.45F}});
    s.paint(plain, 0xFFEDB8).lathe({0, 3.4F, 0}, 6, {{0.12F, 0}, {0.22F, 0.5F}});
}

void fountain(Sculptor& s) {
    s.named("fountain").paint(stone, 0xEADCC2).lathe({}, 8, {{2.9F, 0}, {2.9F, 0.15F}, {2.4F, 0.15F}, {2.4F, 0.65F}});
    s.paint(plaster, 0xF4EAD6)
        .lathe({0, 0.65F, 0}, 8, {{2.4F, 0}, {2.52F, 0}, {2.52F, 0.14F}, {2.15F, 0.14F}, {2.15F, -0.2F}});
    s.lathe({}, 16,
            {{0.55F, 0.4F},
             {0.22F, 1},
             {0.3F, 1.5F},
             {1, 1.8F},
             {1.15F, 2},
             {0.2F, 1.95F},
             {0.13F, 2.6F},
             {0.55F, 2.85F},
             {0.6F, 2.95F},
             {0.1F, 2.92F},
             {0.17F, 3.25F},
             {0, 3.6F}});
    s.paint(plain, 0x48B0B8).lathe({0, 0.62F, 0}, 8, {{2.2F, 0}, {0, 0}}).paint(plain, 0xD8F0F8);
    for (int jet = 0; jet < 12; ++jet) {
        s.from({.yaw = 30 * static_cast<float>(jet)}).rod({0, 1.98F, 1.17F}, {0, 0.6F, 1.3F}, 0.02F);
    }
}

/// It stands where an awning at the same spot covers it.
void stall(Sculptor& s) {
    s.named("stall").paint(slats, timber).box({0, 0, 0.8F}, {2.1F, 0.8F, 1.1F});
    for (const float x : {-1.12F, 1.12F}) {
        s.rod({x, 0, 0.05F}, {x, 3.04F, 0.05F}, 0.07F).rod({x, 0, 1.42F}, {x, 2.3F, 1.42F}, 0.07F);
    }
    const std::array<std::uint32_t, 4> fruit{0xF08A1C, 0x8CB83C, 0xD8342A, 0xF4D03C};
    for (int index = 0; index < 32; ++index) {
        const vec2 place = glm::ivec2(index / 4, index % 4);
        s.paint(plain, fruit.at(index / 8));
        s.lathe({place.x * 0.25F - 0.88F, 0.8F, 0.45F + place.y * 0.24F}, 6,
                {{0.07F, 0}, {0.12F, 0.12F}, {0.08F, 0.22F}, {0, 0.25F}});
    }
}

void cafe_table(Sculptor& s) {
    s.named("cafe table").paint(plain, iron).lathe({}, 6, {{0.25F, 0}, {0.04F, 0.08F}, {0.04F, 0.72F}});
    s.paint(plain, canvas).lathe({0, 0.6F, 0}, 12, {{0.52F, 0}, {0.5F, 0.15F}, {0, 0.15F}});
    for (const float turn : {0.0F, 115.0F, 235.0F}) {
        s.from({.yaw = turn})
            .paint(slats, timber)
            .box({0, 0.42F, 0.85F}, {0.44F, 0.04F, 0.42F})
            .box({0, 0.62F, 1.07F}, {0.44F, 0.26F, 0.04F});
        s.paint(plain, iron);
        for (const float x : {-0.19F, 0.19F}) {
            s.rod({x, 0, 0.65F}, {x, 0.7F, 1.08F}, 0.03F).rod({x * 0.8F, 0, 1.08F}, {x * 0.8F, 0.43F, 0.68F}, 0.03F);
        }
    }
}

void parasol(Sculptor& s) {
    s.named("parasol")
        .paint(plain, 0xFFFFFF)
        .lathe({0, 0.75F, 0}, 8, {{0.025F, 0}, {0.025F, 2}, {1.45F, 1.5F}, {1.5F, 1.36F}, {1.5F, 1.52F}, {0, 2.1F}});
}

/// Ten metres of flags, sagging along X.
void bunting(Sculptor& s) {
    s.named("bunting");
    const std::array<std::uint32_t, 5> colors{0xE0402F, 0xFFD040, 0x3080C8, canvas, 0x38A070};
    const auto line = [](float x) { return vec3(x, x * x / 25 - 1, 0); };
    for (int flag = 0; flag < 20; ++flag) {
        const float x = static_cast<float>(flag) / 2 - 5;
        const vec3 tip = line(x + 0.25F) + vec3(0, -0.45F, cell_value({flag, 0}) * 0.2F), cord{0, 0.025F, 0};
        s.paint(plain, colors.at(flag % 5)).cloth(line(x + 0.07F), tip, tip, line(x + 0.43F));
        s.paint(plain, iron).cloth(line(x), line(x + 0.5F), line(x + 0.5F) + cord, line(x) + cord);
    }
}

void hull(Sculptor& s) {
    strake(s.named("hull").paint(plain, 0xFFFFFF), 0, 0.7F);
}

/// The upper works of any hull.
void cabin(Sculptor& s) {
    strake(s.named("cabin").paint(plain, canvas), 0.7F, 1);
    s.paint(slats, timber).sheet({1, 8}, [](vec2 at) {
        return planking({at.y, 1}) * vec3(1 - 2 * at.x, 1, 1) * vec3(-1, 1, 1);
    });
    s.paint(plain, canvas).box({0, 0.5F, -0.2F}, {1.1F, 0.7F, 1.4F}).box({0, 1.2F, -0.25F}, {1.25F, 0.07F, 1.7F});
    s.paint(plain, 0x30485C)
        .box({0, 0.85F, -0.15F}, {1.14F, 0.24F, 1.1F})
        .paint(plain, timber)
        .rod({0, 0.6F, 0.8F}, {0, 4, 0.8F}, 0.07F);
}

void sails(Sculptor& s) {
    s.named("sails").paint(plain, 0xC0A888).rod({0, 4, 0.8F}, {0, 7.6F, 0.8F}, 0.06F).paint(plain, 0xFFFFFF);
    const auto sail = [&](vec3 tack, vec3 clew, vec3 head) {
        const auto belly = [=](vec2 at) {
            const vec2 in = at * vec2(1, 0.97F);
            return glm::mix(glm::mix(tack, clew, in.x), head, in.y) +
                   vec3(in.x * (1 - in.x) * 1.4F + in.y, 0, 0) * (1 - in.y);
        };
        s.sheet({3, 5}, belly).sheet({3, 5}, [=](vec2 at) { return belly({1 - at.x, at.y}); });
    };
    sail({0, 1.45F, 0.75F}, {0.6F, 1.5F, -2.6F}, {0, 7.6F, 0.75F});
    sail({0, 1.1F, 2.8F}, {0.6F, 1.2F, 0.9F}, {0, 6.8F, 0.85F});
}

void rock(Sculptor& s) {
    s.named("rock").paint(plaster, 0xBCAE98, [](vec3 at) { return vec3(at.y > 0 ? 1 : 0.3F); });
    s.lathe({}, 5, {{1, 0}, {0.95F, 0.4F}, {0.55F, 0.85F}, {0, 0.95F}})
        .lathe({0.8F, 0, 0.5F}, 6, {{0.7F, 0}, {0.5F, 0.5F}, {0, 0.62F}});
}

void gull(Sculptor& s) {
    s.named("gull").paint(plain, 0xFFFFFF).rod({0, 0, -0.25F}, {0, 0, 0.3F}, 0.12F);
    for (const float x : {-0.4F, 0.4F}) {
        const vec3 front{x, 0.24F, 0.2F}, back{x, 0.18F, -0.08F}, tip{x * 2.3F, 0.1F, -0.1F};
        s.cloth({0, 0, 0.15F}, front, back, {0, -0.06F, -0.13F}).cloth(front, tip, tip, back);
    }
}

}  // namespace highvane::tools::demos
