// Heightmaps, and the terrain, scatter, water and weather of a world file.
#include "support.h"

namespace highvane::test {
namespace {

using testing::FloatEq;

class Outdoors : public Files {
protected:
    Outdoors() {
        write("deep.png", png({2, 2}, 16, 0, bytes({0, 0, 0, 0, 1, 0, 0x80, 0, 0xFF, 0xFF})));
        write("grey.png", png({2, 2}, 8, 0, bytes({0, 0, 51, 0, 102, 255})));
    }
    static std::string terrain(std::string_view heightmap, std::string_view more = "") {
        return fmt::format(R"("terrain": {{"heightmap": "{}", "size": [10, 20], "heights": [100, 200]{}}})", heightmap,
                           more);
    }
};

TEST_F(Outdoors, HeightmapsKeepAllTheirBits) {
    EXPECT_THAT(load_heightmap(path("deep.png")).heights,
                ElementsAre(0, FloatEq(1.0F / 65535), FloatEq(32768.0F / 65535), 1));
    EXPECT_THAT(load_heightmap(path("grey.png")).heights, ElementsAre(0, FloatEq(0.2F), FloatEq(0.4F), 1));
}

TEST_F(Outdoors, EachKeyIsRead) {
    const World read = world(terrain("grey.png", R"(, "position": [1, 2, 3], "colors": "grey.png", "holes": "grey.png",
        "layer_mask": 6, "casts_shadow": false, "name": "fell", "tag": 9, "layers": [{}, {"color": "grey.png",
        "normal": "grey.png", "roughness_map": "grey.png", "tint": [1, 0, 0], "roughness": 0.5, "tile": 3,
        "slope": [10, 20], "height": [30, 40], "mask": "grey.png", "slope_blend": 1, "height_blend": 2, "mottling": 0}])") +
                             R"(,
        "scatter": [{"asset": "house", "density": 0.5, "scale": [1, 2], "distance": 60, "seed": 4, "sway": 0.25,
                     "slope": [0, 5], "tint_variation": 1, "casts_shadow": false}],
        "water": [{"level": 7, "min": [1, 2], "max": [4, 8], "clarity": 9, "wave_slope": 0, "reflects": false}],
        "sky": {"hour": 6, "overcast": 1}, "wind": [1, 0, 2], "fog": {"density": 0.5, "thinning_height": 30, "base": 4})");
    const Terrain& ground = read.terrains.at(0);
    EXPECT_THAT(ground.heights, ElementsAre(100, FloatEq(120), FloatEq(140), 200));
    EXPECT_THAT(ground.holes, ElementsAre(0, 0, 0, 1));
    EXPECT_NEAR(ground.colors.at(1).x, 0.0331, 1e-3);
    EXPECT_EQ(std::tie(ground.corner, ground.layer_mask, ground.casts_shadow, ground.name, ground.tag),
              std::tuple(Position{1, 2, 3}, 6, false, "fell", 9));
    const SharedImage image = ground.layers.at(1).color;
    EXPECT_EQ(
        ground.layers.at(1),
        (TerrainLayer{image, image, image, {1, 0, 0}, 0.5F, 3, {Interval{10, 20}, Interval{30, 40}, image}, 1, 2, 0}));

    const auto& [model, scatter] = read.scatters.at(0);
    EXPECT_EQ(read.models.at(model).parts.size(), 2);
    EXPECT_EQ(std::tie(scatter.density, scatter.scale, scatter.distance, scatter.seed, scatter.sway,
                       scatter.where.slope, scatter.casts_shadow),
              std::tuple(0.5F, Interval{1, 2}, 60.0F, 4, 0.25F, Interval{0, 5}, false));
    const Water& water = read.waters.at(0);
    EXPECT_EQ(std::tie(water.corner, water.size, water.clarity, water.wave_slope, water.reflects),
              std::tuple(Position{1, 7, 2}, Vec2{3, 6}, 9, 0, false));
    const Lighting& light = read.lighting;
    EXPECT_EQ(
        std::tie(light.sky.value().hour, light.wind, light.fog.value().density, light.fog.value().thinning_height),
        std::tuple(6, Vec3{1, 0, 2}, 0.5F, 30.0F));
}

TEST_F(Outdoors, BadInputIsRefusedByName) {
    write("notes.png", "not an image");
    write("vast.png", png({8194, 2}, 16, 0, ""));
    write("line.png", png({2, 1}, 8, 0, bytes({0, 0, 0})));
    EXPECT_THAT(world_error(terrain("notes.png")), AllOf(HasSubstr("terrain.heightmap"), HasSubstr("notes.png")));
    EXPECT_THAT(world_error(terrain("vast.png")), AllOf(HasSubstr("vast.png"), HasSubstr("8193")));
    EXPECT_THAT(world_error(terrain("line.png")), HasSubstr("2x1"));
    EXPECT_THAT(world_error(terrain("grey.png", R"(, "layers": [{"slope": [50, 20]}])")),
                HasSubstr("terrain.layers[0].slope"));
    EXPECT_THAT(world_error(terrain("grey.png") + R"(, "scatter": [{"asset": "house", "density": 500}])"),
                AllOf(HasSubstr("scatter[0].density"), HasSubstr("100")));
    EXPECT_THAT(world_error(terrain("grey.png") + R"(, "scatter": [{"asset": "hose", "density": 1}])"),
                HasSubstr("hose"));
    EXPECT_THAT(world_error(R"("scatter": [{"asset": "house", "density": 1}])"), HasSubstr("no \"terrain\""));
    EXPECT_THAT(world_error(R"("water": [{"level": 0, "min": [1, 1], "max": [1, 2]}])"), HasSubstr("water[0]"));
    EXPECT_THAT(world_error(R"("fog": {"density": 1, "end": 9})"), HasSubstr("not both"));
}

}  // namespace
}  // namespace highvane::test
