// The sprites, emitters, rain and snow of a world file.
#include "support.h"

namespace highvane::test {
namespace {

class SpriteKeys : public Files {
protected:
    SpriteKeys() { write("atlas.png", png({2, 2}, 8, 0, bytes({0, 0, 51, 0, 102, 255}))); }
};

TEST_F(SpriteKeys, AreEachRead) {
    const World read = world(R"("rain": 0.5, "snow": 0.25, "sprites": [{"name": "hud", "size": 0, "tint": [1, 0, 0]},
        {"image": "atlas.png", "region": [1, 0, 1, 2], "position": [1, 2], "size": [3, 4], "z": 5, "tint": [0, 0, 1, 0.5],
         "angle": 6, "scale": 7, "skew": 8, "pivot": [0, 1], "flip_x": true, "flip_y": true, "start": 9, "loop": false,
         "flipbook": {"rows": 2, "frames_per_second": 3}, "filter": "nearest", "blend": "additive", "mode": "screen",
         "anchor": [1, 0], "parent": "hud", "visible": false, "layers": 6, "tag": 11}],
        "emitters": [{"image": "atlas.png", "position": [1, 2, 3], "rotation": [1, 0, 0, 0], "shape": "ball",
         "extent": [4, 5, 6], "rate": 7, "bursts": [{"time": 1, "count": 2, "interval": 3}], "start": 8, "stop": 9,
         "lifetime": 2, "seed": 3, "direction": [1, 0, 0], "speed": [4, 5], "spread": 6, "outward": 7,
         "gravity": [0, -8, 0], "drag": 9, "wind": 2, "flutter": 3, "motion": [0, 0, 4], "size": 5,
         "keys": [{"life": 0, "color": [1, 0, 0]}, {"life": 1, "size": 6}], "scale": [1, 2], "angle": [3, 4], "spin": 5,
         "stretch": 6, "softness": 7, "lit": true, "mode": "upright", "name": "smoke"}, {"color": [0, 1, 0, 0.5]}])");
    EXPECT_EQ(std::tie(read.lighting.rain, read.lighting.snow), std::tuple(0.5F, 0.25F));
    EXPECT_EQ(read.sprites.at(0).sprite, (Sprite{.size = {0, 0}, .tint = {1, 0, 0, 1}}));
    const auto& [image, sprite, parent] = read.sprites.at(1);
    EXPECT_TRUE(image && image == read.emitters.at(0).image && parent == 0);
    EXPECT_EQ(sprite, (Sprite{{{}, Region{1, 0, 1, 2}, {1, 2, 3}, Filter::nearest, true},
                              {{1, 2, 0}, 6, {7, 7}, 8},
                              {3, 4},
                              {0, 1},
                              5,
                              {0, 0, 1, 0.5F},
                              true,
                              true,
                              9,
                              false,
                              SpriteMode::screen,
                              {1, 0},
                              {},
                              false,
                              6,
                              11}));
    EXPECT_EQ(read.emitters.at(0).emitter, (Emitter{.position = {1, 2, 3},
                                                    .rotation = {1, 0, 0, 0},
                                                    .shape = EmitterShape::ball,
                                                    .extent = {4, 5, 6},
                                                    .rate = 7,
                                                    .bursts = {{1, 2, 3}},
                                                    .start = 8,
                                                    .stop = 9,
                                                    .lifetime = {2, 2},
                                                    .seed = 3,
                                                    .direction = {1, 0, 0},
                                                    .speed = {4, 5},
                                                    .spread = 6,
                                                    .outward = 7,
                                                    .gravity = {0, -8, 0},
                                                    .drag = 9,
                                                    .wind = 2,
                                                    .flutter = 3,
                                                    .motion = {0, 0, 4},
                                                    .keys = {{0, 5, {1, 0, 0, 1}}, {1, 6, {1, 0, 0, 1}}},
                                                    .scale = {1, 2},
                                                    .angle = {3, 4},
                                                    .spin = {5, 5},
                                                    .stretch = 6,
                                                    .softness = 7,
                                                    .lit = true,
                                                    .mode = SpriteMode::upright,
                                                    .name = "smoke"}));
    EXPECT_EQ(read.emitters.at(1).emitter, (Emitter{.keys = {{.color = {0, 1, 0, 0.5F}}}}));
}

TEST_F(SpriteKeys, ThatAreWrongAreRefusedWithTheirPlace) {
    EXPECT_THAT(world_error(R"("sprites": [{}, {"imgae": "a"}])"), HasSubstr(R"(sprites[1]: unknown key "imgae")"));
    EXPECT_THAT(world_error(R"("sprites": [{"image": "gone.png"}])"), HasSubstr("sprites[0].image"));
    EXPECT_THAT(world_error(R"("sprites": [{"region": [0, 0, -1, 1]}])"), HasSubstr("sprites[0].region[2]"));
    EXPECT_THAT(world_error(R"("sprites": [{"name": "a", "parent": "a"}])"), HasSubstr("unknown earlier sprite"));
    EXPECT_THAT(world_error(R"("emitters": [{"rate": 1e7}])"), HasSubstr("emitters[0].rate"));
}

TEST_F(SpriteKeys, OfANestedWorldAreIgnoredWithAWarning) {
    write("inner.world.json", R"({"highvane": 1, "sprites": [{}]})");
    write("outer.world.json", R"({"highvane": 1, "assets": {"a": "inner.world.json"}, "instances": [{"asset": "a"}]})");
    EXPECT_THAT(load_world(path("outer.world.json")).warnings, ElementsAre(HasSubstr("sprites and emitters")));
}

}  // namespace
}  // namespace highvane::test
