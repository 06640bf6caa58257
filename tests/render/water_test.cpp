// Water: what shows in it and through it, and that a reflection is drawn only when it is seen.
#include "render/support/land.h"

namespace highvane::test {
namespace {

/// A grey bed at `depth` under water at a height of 0.
struct Pond : Rig {
    explicit Pond(double depth = 3) : Rig({.size = {240, 136}}) {
        scene.set_lighting({.ambient = {1, 1, 1}, .background = {0.4F, 0.5F, 0.6F}});
        Terrain bed = terrain_of({-200, -200}, 400, 33, [=](glm::dvec2) { return -depth; });
        bed.layers = {{.tint = {0.3F, 0.3F, 0.3F}}};
        scene.add_terrain(bed);
    }
    InstanceId red_cube(Position position) { return place(cube(), unlit({1, 0, 0, 1}), {.position = position}); }
    void change_water(const Water& changed) { scene.set_water(id, changed); }

    Water water{.corner = {-100, 0, -100}, .size = {200, 200}};
    WaterId id = scene.add_water(water);
};

const Camera across_pond{.position = {0, 2, 22}, .target = {0, 0, 0}, .fov = 40, .far_plane = 500};
const Camera into_pond{.position = {0, 9, 7}, .target = {0, 0, 0}, .far_plane = 500};

class EachMsaa : public testing::TestWithParam<std::uint32_t> {};

TEST_P(EachMsaa, NothingAboveWaterShowsThroughIt) {
    Pond rig;
    rig.settings().msaa = GetParam();
    rig.red_cube({0, 2.5, 0});
    rig.water.reflects = false;
    rig.water.wave_slope = 0.8F;
    rig.water.clarity = 30;
    rig.change_water(rig.water);
    std::vector<Image> wet;
    for (const double time : {0.0, 1.3, 4.0}) wet.push_back(rig.draw(into_pond, time).picture);
    rig.scene.remove(rig.id);
    const Image dry = rig.draw(into_pond).picture;
    EXPECT_GT(count_pixels(dry, is_reddish), 500);
    for (const Image& picture : wet) {
        int ghosts = 0;
        for (std::uint32_t index = 0; index < 240 * 136; ++index) {
            const Rgba without = pixel(dry, index % 240, index / 240);
            ghosts += is_reddish(pixel(picture, index % 240, index / 240)) && without.r <= without.g + 2 ? 1 : 0;
        }
        EXPECT_EQ(ghosts, 0);
    }
}

TEST_P(EachMsaa, WaterKeepsThePresetsPromises) {
    Pond rig;
    rig.settings().msaa = GetParam();
    Lighting lighting = sunny;
    lighting.sky = Sky{.hour = 9};
    rig.scene.set_lighting(lighting);
    rig.scene.add_terrain(terrain_of({-128, -200}, 256, 65, rolling_hills));
    rig.red_cube({0, 2, 0});
    rig.scene.add_light({.position = {2, 3, 3}, .intensity = 30, .range = 9});
    const Camera camera{.position = {0, 9, 90}, .target = {}, .far_plane = 500};
    const Image reference = rig.reference(camera, 1);
    EXPECT_TRUE(alike_pictures(rig.draw(camera, 1).picture, reference));
    rig.settings().apply(Preset::exact);
    EXPECT_TRUE(same_picture(rig.draw(camera, 1).picture, reference));
}

INSTANTIATE_TEST_SUITE_P(Water, EachMsaa, testing::Values(1, 4), testing::PrintToStringParamName());

TEST(Water, MirrorsWhatIsAboveItAndMoreSoAtAGrazingAngle) {
    Pond rig(40);
    rig.water.wave_slope = 0;
    rig.change_water(rig.water);
    rig.red_cube({0, 2, 0});
    rig.place(cube(), unlit({0, 1, 0, 1}), {.position = {5, -30, 0}, .scale = {2, 29, 2}});
    const Image picture = rig.draw(across_pond).picture;
    // The cube's image lies 2 below the surface, and so about 17 pixels below the middle.
    EXPECT_TRUE(is_reddish(pixel(picture, 120, 85)));
    EXPECT_FALSE(is_reddish(pixel(picture, 120, 70)));
    EXPECT_FALSE(is_reddish(pixel(picture, 100, 85)));
    EXPECT_GT(pixel(picture, 20, 60).r, pixel(picture, 20, 130).r + 30);
    EXPECT_LT(pixel(picture, 163, 62).g, pixel(picture, 77, 62).g + 20) << "what is under water is not mirrored";

    rig.water.reflects = false;
    rig.change_water(rig.water);
    const Shown plain = rig.draw(across_pond);
    EXPECT_FALSE(is_reddish(pixel(plain.picture, 120, 85)));
    EXPECT_EQ(plain.pass("reflection").triangles, 0);
}

TEST(Water, TakesOnItsColourWithDepthAndHasNoEdgeAtTheShore) {
    Rig rig;
    rig.settings().lod = false;
    rig.scene.set_lighting({.ambient = {1, 1, 1}});
    Terrain beach = terrain_of({-32, -32}, 64, 33, [](glm::dvec2 place) { return -place.x * std::abs(place.x) / 30; });
    beach.layers = {{.tint = {0.5F, 0.5F, 0.5F}}};
    rig.scene.add_terrain(beach);
    rig.scene.add_water({.corner = {-32, 0, -32}, .size = {64, 64}, .color = {0, 0, 0.2F}});
    const Image picture = rig.draw(from_above(64)).picture;
    EXPECT_TRUE(near_color(pixel(picture, 32, 9), pixel(picture, 30, 9), 6));
    EXPECT_LT(pixel(picture, 39, 9).r, pixel(picture, 39, 9).g - 20);
    EXPECT_TRUE(near_color(pixel(picture, 63, 9), encoded({0, 0, 0.2}), 6));
}

TEST(Water, RipplesMoveWithTimeAlone) {
    Pond rig;
    rig.red_cube({0, -1.5, 0});
    const Image first = rig.draw(into_pond, 1).picture;
    EXPECT_FALSE(same_picture(rig.draw(into_pond, 2).picture, first));
    EXPECT_TRUE(rig.draw(into_pond, 1).picture == first);
}

TEST(Water, FogsWhatADiverSees) {
    Pond rig(30);
    rig.draw(across_pond);
    const InstanceId cube = rig.red_cube({0, -10, -2.5});
    const Camera diver{.position = {0, -10, 0}, .target = {0, -10, -1}, .far_plane = 500};
    const Shown near = rig.draw(diver);
    EXPECT_TRUE(is_reddish(pixel_at(near.picture)));
    rig.scene.set_transform(cube, {.position = {0, -10, -60}, .scale = {5, 5, 5}});
    const Image far = rig.draw(diver).picture;
    EXPECT_TRUE(near_color(pixel_at(far), encoded({0.012, 0.06, 0.07}), 3));
    EXPECT_TRUE(near_color(pixel_at(far, 0.1), pixel_at(far), 3));
}

TEST(ReflectionCulling, DrawsNothingForWaterThatIsOffScreenOrHiddenAndIsRightWhenItIsBack) {
    Pond rig;
    rig.scene.add_terrain(terrain_of(
        {-300, 100}, 600, 129, [](glm::dvec2 place) { return 1 + 9 * std::exp(-std::pow((place.y - 130) / 12, 2)); }));
    rig.place(ball(), unlit({1, 0, 0, 1}), {.position = {0, 40, 0}, .scale = {15, 15, 15}});
    const Camera behind_hill{.position = {0, 3, 170}, .target = {0, 10, 0}, .far_plane = 900};
    const Camera turned_away{.position = {0, 30, 170}, .target = {0, 30, 400}, .far_plane = 900};
    const Camera on_hill{.position = {0, 30, 135}, .target = {0, 0, 0}, .far_plane = 900};
    rig.renderer.prepare(rig.scene, rig.view);
    for (const Camera& camera : {behind_hill, turned_away}) {
        rig.settings().reflection_culling = true;
        rig.draw(camera);
        const Shown culled = rig.draw(camera);
        EXPECT_EQ(culled.pass("reflection").triangles, 0);
        const Shown back = rig.draw(on_hill);
        EXPECT_GT(back.pass("reflection").triangles, 0);
        EXPECT_EQ(back.statistics.counters.pipelines_built, 0);

        rig.settings().reflection_culling = false;
        EXPECT_TRUE(same_picture(rig.draw(on_hill).picture, back.picture));
        const Shown all = rig.draw(camera);
        EXPECT_GT(all.pass("reflection").triangles, 0);
        EXPECT_TRUE(same_picture(all.picture, culled.picture));
    }
}

TEST(Water, AtTwoLevelsHasTwoReflections) {
    Pond rig(40);
    rig.change_water({.corner = {-100, 0, -100}, .size = {100, 200}, .wave_slope = 0});
    rig.scene.add_water({.corner = {0, -1, -100}, .size = {100, 200}, .wave_slope = 0});
    rig.red_cube({-5, 2, 0});
    rig.red_cube({5, 2, 0});
    const Image picture = rig.draw(across_pond).picture;
    EXPECT_TRUE(is_reddish(pixel(picture, 78, 85)));
    EXPECT_FALSE(is_reddish(pixel(picture, 162, 85)));
    EXPECT_TRUE(is_reddish(pixel(picture, 162, 102)));
}

}  // namespace
}  // namespace highvane::test
