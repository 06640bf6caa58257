// What the dungeon is built from. A room has its middle at the origin, and a wall runs along X.
#include "demos/pieces.h"

namespace highvane::tools::demos {
namespace {

using enum Finish;

constexpr std::uint32_t vault_stone = 0xB4ACA0, dressed_stone = 0xCCC2B0, old_oak = 0x7C5634, black_iron = 0x303034;
constexpr float half_room = room_side / 2, wall_thickness = 0.6F;

void vault_roof(Sculptor& s, float hole) {
    for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
        s.from({.yaw = yaw}).paint(stone, 0x807870);
        s.box({(half_room - hole) / 2, room_height, (half_room + hole) / 2},
              {half_room + hole, 0.5F, half_room - hole});
        s.paint(slats, old_oak).box({0, room_height - 0.35F, 1.9F}, {room_side, 0.35F, 0.3F});
    }
}

}  // namespace

void flagstones(Sculptor& s) {
    s.named("floor").paint(cobbles, 0xA8A096).box({0, -0.4F, 0}, {room_side, 0.4F, room_side});
}

void ceiling(Sculptor& s) {
    vault_roof(s.named("ceiling"), 0);
}

void open_ceiling(Sculptor& s) {
    vault_roof(s.named("open ceiling"), skylight_side / 2);
}

void vault_wall(Sculptor& s) {
    s.named("wall").paint(stone, vault_stone).box({}, {room_side, room_height, wall_thickness});
    s.paint(stone, dressed_stone).box({}, {room_side, 0.4F, wall_thickness + 0.2F});
}

void archway(Sculptor& s) {
    constexpr float flank = half_room - archway_size.x / 2;
    s.named("archway")
        .paint(stone, vault_stone)
        .box({0, archway_size.y, 0}, {archway_size.x, room_height - archway_size.y, wall_thickness});
    s.paint(stone, dressed_stone)
        .box({0, archway_size.y - 0.1F, 0}, {archway_size.x + 0.9F, 0.45F, wall_thickness + 0.3F});
    for (const float side : {-1.0F, 1.0F}) {
        s.paint(stone, vault_stone).box({side * (half_room - flank / 2), 0, 0}, {flank, room_height, wall_thickness});
        s.paint(stone, dressed_stone)
            .box({side * (archway_size.x / 2 + 0.1F), 0, 0}, {0.4F, archway_size.y - 0.1F, wall_thickness + 0.2F});
        s.box({side * (archway_size.x / 2 - 0.2F), archway_size.y - 0.4F, 0}, {0.4F, 0.3F, wall_thickness + 0.1F});
    }
}

void column(Sculptor& s) {
    s.named("column")
        .paint(stone, dressed_stone)
        .lathe({}, 8,
               {{0.75F, 0},
                {0.75F, 0.5F},
                {0.55F, 0.7F},
                {0.55F, room_height - 0.8F},
                {0.85F, room_height - 0.4F},
                {0.85F, room_height}});
}

void torch(Sculptor& s) {
    s.named("torch")
        .paint(plain, black_iron)
        .rod({0, -0.5F, 0}, {0, -0.1F, 0.3F}, 0.06F)
        .lathe({0, -0.15F, 0.3F}, 6, {{0.04F, 0}, {0.13F, 0.17F}});
    s.paint(flame, 0xFFFFFF).lathe({0, 0, 0.3F}, 6, {{0.06F, 0}, {0.11F, 0.1F}, {0.06F, 0.24F}, {0, 0.4F}});
}

void barrel(Sculptor& s) {
    s.named("barrel")
        .paint(slats, 0xA87848)
        .lathe({}, 12, {{0.36F, 0}, {0.45F, 0.35F}, {0.45F, 0.7F}, {0.36F, 1.05F}, {0, 1.03F}});
    for (const float height : {0.3F, 0.68F})
        s.paint(plain, black_iron).lathe({0, height, 0}, 12, {{0.46F, 0}, {0.46F, 0.07F}});
}

void crate(Sculptor& s) {
    s.named("crate").paint(slats, 0xB89060).box({}, vec3(0.9F)).box({0.1F, 0.9F, 0}, vec3(0.55F));
}

void banner(Sculptor& s) {
    s.named("banner")
        .paint(plain, 0xFFFFFF)
        .cloth({-0.45F, 1.5F, 0.06F}, {0.45F, 1.5F, 0.06F}, {0.45F, 3.7F, 0.06F}, {-0.45F, 3.7F, 0.06F});
    s.cloth({-0.45F, 1.5F, 0.06F}, {0, 1.1F, 0.06F}, {0, 1.1F, 0.06F}, {0.45F, 1.5F, 0.06F});
    s.paint(plain, black_iron).rod({-0.6F, 3.7F, 0.08F}, {0.6F, 3.7F, 0.08F}, 0.06F);
}

}  // namespace highvane::tools::demos
