// The parts of houses, and the three landmarks.
#include "demos/pieces.h"

namespace highvane::tools::demos {
namespace {

using enum Finish;

constexpr std::uint32_t limestone = 0xEFE3CB, trim = 0xF6EFDF, opening = 0x2B2630, terracotta = 0xD9764A;
constexpr float half_side = house_side / 2;
constexpr float roof_pitch = 0.52F;

/// Over a rectangle of `half` its size, with the ridge along X. `hip` draws in the ends of the ridge.
void roof(Sculptor& s, const Spot& spot, vec2 half, float hip, std::uint32_t color) {
    const vec3 eave{half.x + 0.45F, 0.2F - 0.55F * roof_pitch, half.y + 0.55F};
    const vec3 ridge{eave.x - hip, 0.2F + half.y * roof_pitch, 0};
    const vec3 left{-1, 1, 1}, back{1, 1, -1}, under{0, -0.16F, 0};
    for (const float turn : {0.0F, 180.0F}) {
        s.from(spot.moved({}, turn)).paint(tiles, color).face({eave * left, eave, ridge, ridge * left});
        if (hip > 0) s.face({eave, eave * back, ridge});
        s.paint(plain, color).rod(ridge, hip > 0 ? eave : eave * back, 0.22F);
        s.rod(ridge * left, eave * left * (hip > 0 ? vec3(1) : back), 0.22F);
        s.paint(plain, 0x9A8070).face({eave * left + under, eave + under, eave, eave * left});
        s.face({eave + under, eave * left + under, ridge * left + under, ridge + under});
        if (hip > 0) s.face({eave * back + under, eave + under, ridge + under});
    }
    s.paint(plain, color).rod(ridge * left * 1.01F, ridge * 1.01F, 0.3F).from({});
}

void gable_ends(Sculptor& s, const Spot& spot, vec2 half) {
    for (const float turn : {90.0F, 270.0F}) {
        s.from(spot.moved({}, turn));
        s.face({{-half.y, 0, half.x}, {half.y, 0, half.x}, {0, half.y * roof_pitch + 0.1F, half.x}});
    }
    s.from({});
}

void framed_arch(Sculptor& s, vec3 base, vec2 size) {
    s.paint(plain, trim).arch(base + vec3(0, 0, 0.04F), size + vec2(0.6F, 0.3F));
    s.paint(plain, opening).arch(base + vec3(0, 0, 0.08F), size);
}

void cornice(Sculptor& s, float height, float half) {
    s.paint(plain, trim).lathe({0, height, 0}, 4, {{half, 0}, {half + 0.5F, 0.4F}, {half + 0.5F, 0.7F}, {0, 0.8F}});
}

void striped_awning(Sculptor& s, std::uint32_t color) {
    for (int stripe = 0; stripe < 9; ++stripe) {
        const float x = static_cast<float>(stripe) * 0.26F - 1.17F, next = x + 0.26F;
        s.paint(plain, stripe % 2 == 0 ? color : trim);
        s.cloth({x, 2.3F, 1.5F}, {next, 2.3F, 1.5F}, {next, 3.1F, 0}, {x, 3.1F, 0});
        s.cloth({x + 0.04F, 2.08F, 1.5F}, {next - 0.04F, 2.08F, 1.5F}, {next, 2.3F, 1.5F}, {x, 2.3F, 1.5F});
    }
}

}  // namespace

/// Three storeys, darker at the foot and under the eaves, where less of the sky reaches.
void walls(Sculptor& s) {
    s.named("walls").paint(plaster, 0xFFFFFF,
                           [](vec3 at) { return at.y < 1 ? vec3(0.6F, 0.56F, 0.54F) : vec3(at.y > 8.9F ? 0.75F : 1); });
    s.lathe({}, 4, {{half_side, 0}, {half_side, 2.6F}, {half_side, 8.2F}, {half_side, 3 * storey}});
}

void gables(Sculptor& s) {
    gable_ends(s.named("gables").paint(plaster, 0xE0E0E0), {}, vec2(half_side));
}

void gabled_roof(Sculptor& s) {
    roof(s.named("gabled roof"), {}, vec2(half_side), 0, 0xFFFFFF);
}

void hipped_roof(Sculptor& s) {
    roof(s.named("hipped roof"), {}, vec2(half_side), 3.4F, 0xFFFFFF);
}

void chimney(Sculptor& s) {
    s.named("chimney")
        .paint(plaster, limestone)
        .box({}, {0.7F, 2.8F, 0.7F})
        .paint(plain, opening)
        .box({0, 2.8F, 0}, {0.5F, 0.2F, 0.5F});
    s.paint(plain, terracotta).lathe({0, 3, 0}, 4, {{0, 0}, {0.5F, 0}, {0, 0.35F}});
}

void window(Sculptor& s) {
    s.named("window").paint(plain, trim).card({0, 0.85F, 0.03F}, {1.2F, 1.65F});
    s.card({0, 0.76F, 0.2F}, {1.36F, 0.12F})
        .face({{-0.68F, 0.88F, 0.2F}, {0.68F, 0.88F, 0.2F}, {0.68F, 0.9F, 0}, {-0.68F, 0.9F, 0}});
    s.paint(panes, 0xFFFFFF).card({0, 0.9F, 0.06F}, {0.92F, 1.45F});
}

void open_shutters(Sculptor& s) {
    s.named("open shutters").paint(slats, 0xFFFFFF);
    for (const float x : {-0.72F, 0.72F})
        s.from({{x, 0.9F, 0.14F}, -20 * x})
            .face({{-0.24F, 0, 0}, {0.24F, 0, 0}, {0.24F, 1.46F, 0}, {-0.24F, 1.46F, 0}});
}

void closed_shutters(Sculptor& s) {
    s.named("closed shutters")
        .paint(slats, 0xFFFFFF)
        .cloth({-0.48F, 1.6F, 0.1F}, {0.48F, 1.6F, 0.1F}, {0.48F, 2.36F, 0.1F}, {-0.48F, 2.36F, 0.1F});
    s.cloth({-0.48F, 1, 0.45F}, {0.48F, 1, 0.45F}, {0.48F, 1.6F, 0.1F}, {-0.48F, 1.6F, 0.1F});
}

void window_box(Sculptor& s) {
    s.named("window box").paint(plain, 0xB0603C).box({0, 0.6F, 0.32F}, {1.05F, 0.24F, 0.24F});
    s.paint(leaves, 0x5C8F36).foliage({0, 0.85F, 0.36F}, {0.5F, 0.15F, 0.15F}, 5, 0.65F);
    s.paint(leaves, 0xFF4660).foliage({0, 0.98F, 0.42F}, {0.5F, 0.12F, 0.15F}, 6, 0.45F);
}

void balcony(Sculptor& s) {
    s.named("balcony").paint(plain, trim).box({0, 0.1F, 0.38F}, {2, 0.15F, 0.9F}).paint(plain, 0x34383C);
    const auto railing = [&](vec3 start, vec3 end, int bars) {
        const vec3 step = (end - start) / static_cast<float>(bars), rise{0, 0.9F, 0};
        s.rod(start + rise, end + rise, 0.05F);
        for (int bar = 0; bar < bars; ++bar, start += step) {
            s.cloth(start, start + step / 5.0F, start + step / 5.0F + rise, start + rise);
        }
    };
    railing({-0.95F, 0.25F, 0}, {-0.95F, 0.25F, 0.78F}, 3);
    railing({-0.95F, 0.25F, 0.78F}, {0.95F, 0.25F, 0.78F}, 9);
    railing({0.95F, 0.25F, 0.78F}, {0.95F, 0.25F, 0}, 3);
}

void doorway(Sculptor& s) {
    s.named("doorway").paint(stone, trim).arch({0, 0, 0.04F}, {1.8F, 2.75F}).box({0, 0, 0.15F}, {1.9F, 0.15F, 0.5F});
}

void door(Sculptor& s) {
    s.named("door")
        .paint(slats, 0xFFFFFF)
        .arch({0, 0, 0.08F}, {1.25F, 2.45F})
        .paint(plain, 0x606060)
        .card({0, 0, 0.1F}, {0.04F, 2.43F});
}

void shop_front(Sculptor& s) {
    s.named("shop front")
        .paint(slats, 0x7A4E32)
        .box({0, 0, 0.02F}, {2.1F, 2.6F, 0.16F})
        .paint(panes, 0xFFE2B8)
        .card({0, 0.6F, 0.13F}, {1.8F, 1.85F});
}

void red_awning(Sculptor& s) {
    striped_awning(s.named("red awning"), 0xC8382E);
}

void blue_awning(Sculptor& s) {
    striped_awning(s.named("blue awning"), 0x2C6CA8);
}

void green_awning(Sculptor& s) {
    striped_awning(s.named("green awning"), 0x2F8062);
}

/// The nave runs along X, with a dome over its middle.
void church(Sculptor& s) {
    s.named("church").paint(stone, limestone).box({}, {28, 13, 12});
    gable_ends(s, {{0, 13, 0}}, {14, 6});
    roof(s, {{0, 13, 0}}, {14, 6}, 0, terracotta);
    s.paint(stone, limestone).box({}, {11, 12.6F, 19});
    gable_ends(s, {{0, 12.6F, 0}, 90}, {9.5F, 5.5F});
    roof(s, {{0, 12.6F, 0}, 90}, {9.5F, 5.5F}, 0, terracotta);
    for (const float turn : {0.0F, 180.0F}) {
        s.from({.yaw = turn});
        for (const float x : {-11.6F, -8.0F, 8.0F, 11.6F}) framed_arch(s, {x, 6.5F, 6}, {1.3F, 4.2F});
        for (const float x : {-2.6F, 0.0F, 2.6F}) framed_arch(s, {x, 7.5F, 9.5F}, {1.2F, x == 0 ? 5 : 3.8F});
        framed_arch(s, {0, 0, 9.5F}, {3, 5});
        framed_arch(s.from({.yaw = turn + 90}), {0, 7, 14}, {2.2F, 5.5F});
    }
    s.from({})
        .paint(plaster, limestone)
        .lathe({0, 14, 0}, 8, {{4.6F, 0}, {4.6F, 6.5F}, {5.1F, 6.9F}, {5.1F, 7.3F}, {0, 7.4F}});
    s.lathe({0, 26.5F, 0}, 8, {{0.9F, 0}, {0.9F, 2}, {1.2F, 2.2F}}).paint(plain, 0x62A898);
    s.lathe({0, 21.3F, 0}, 16, {{4.7F, 0}, {4.55F, 1.4F}, {4, 2.9F}, {3.1F, 4.1F}, {2, 5}, {0.8F, 5.5F}});
    s.lathe({0, 28.7F, 0}, 8, {{1.2F, 0}, {0.2F, 1.1F}, {0, 2.6F}});
    for (int side = 0; side < 8; ++side) {
        framed_arch(s.from({.yaw = 45 * static_cast<float>(side)}), {0, 17, 4.6F}, {1.1F, 2.6F});
    }
}

void bell_tower(Sculptor& s) {
    s.named("bell tower").paint(stone, limestone).box({}, {6.4F, 30.2F, 6.4F}).box({0, 30.2F, 0}, {5.2F, 3, 5.2F});
    for (const float height : {15.0F, 22.5F, 30.0F}) cornice(s, height, 3.3F);
    cornice(s, 32.8F, 2.5F);
    s.paint(tiles, terracotta).lathe({0, 33.5F, 0}, 4, {{2.7F, 0}, {0, 10}});
    s.paint(plain, 0xF0C050).rod({0, 43, 0}, {0, 45.6F, 0}, 0.22F).rod({-0.7F, 44.7F, 0}, {0.7F, 44.7F, 0}, 0.18F);
    for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
        s.from({.yaw = turn}).paint(stone, trim).box({2.9F, 0, 2.9F}, {0.9F, 30.1F, 0.9F});
        for (const float x : {-1.15F, 1.15F}) framed_arch(s, {x, 24.2F, 3.2F}, {1.4F, 4.6F});
        for (const float height : {4.0F, 10.0F}) framed_arch(s, {0, height, 3.2F}, {0.7F, 2.4F});
        s.paint(plain, 0x2C4C78).arch({0, 17.4F, 3.25F}, {3.6F, 3.8F}).paint(plain, 0xF0C050);
        for (int hour = 0; hour < 12; ++hour) {
            const vec3 mark = Spot{.yaw = 30 * static_cast<float>(hour)}.turned({0, 0, 1.4F});
            s.card({mark.x, 19.2F + mark.z, 3.3F}, {0.24F, 0.24F});
        }
        s.rod({0, 19.3F, 3.35F}, {0, 20.5F, 3.35F}, 0.14F).rod({0, 19.3F, 3.35F}, {0.45F, 18.55F, 3.35F}, 0.18F);
    }
}

void lighthouse(Sculptor& s) {
    s.named("lighthouse").paint(stone, limestone).lathe({}, 8, {{4.6F, 0}, {4.2F, 2.6F}, {0, 2.6F}});
    for (int band = 0; band < 5; ++band) {
        const auto up = static_cast<float>(band);
        s.paint(plaster, band % 2 == 0 ? 0xFFFAF0 : 0xD8402F);
        s.lathe({0, 2.6F + 2.2F * up, 0}, 16, {{2.2F - 0.15F * up, 0}, {2.05F - 0.15F * up, 2.2F}});
    }
    s.paint(plain, trim).lathe({0, 13.3F, 0}, 16, {{1.4F, 0}, {2.2F, 0.5F}, {2.2F, 0.8F}, {0, 0.8F}});
    s.paint(plain, 0xD8402F).lathe({0, 16.2F, 0}, 8, {{0, 0}, {1.55F, 0}, {0.2F, 1.3F}, {0, 2.4F}});
    for (int side = 0; side < 8; ++side) {
        s.from({{0, 14.1F, 0}, 45 * static_cast<float>(side)})
            .paint(panes, 0xFFFFFF)
            .card({0, 0, 1.15F}, {0.95F, 2.1F});
        s.paint(plain, opening).rod({-0.83F, 1, 2}, {0.83F, 1, 2}, 0.08F).rod({0, 0, 2}, {0, 1, 2}, 0.06F);
    }
}

}  // namespace highvane::tools::demos
