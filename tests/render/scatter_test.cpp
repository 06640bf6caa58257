// Scatter: where it grows, that it is the same each time, and that it costs what is seen.
#include "render/support/land.h"

namespace highvane::test {
namespace {

struct Field : Rig {
    explicit Field(Terrain terrain = level_ground(128), Size size = {256, 256}) : Rig({.size = size}) {
        scene.set_lighting(even_light);
        ground = scene.add_terrain(std::move(terrain));
    }
    std::size_t red_pixels(const Camera& camera = from_above(128), double time = 0) {
        return count_pixels(draw(camera, time).picture, is_reddish);
    }

    TerrainId ground;
    /// From above, each covers 16 pixels.
    Scatter boxes{.model = model(cube(), unlit({1, 0, 0, 1})), .density = 0.02F};
};

const Camera field_walk{.position = {3, 2, 40}, .target = {0, 0, 0}, .far_plane = 3000};

TEST(Scatter, HasItsDensityAndDependsOnlyOnSeedAndPlace) {
    Field rig;
    const ScatterId id = rig.scene.add_scatter(rig.boxes);
    const Shown first = rig.draw(from_above(128));
    EXPECT_NEAR(static_cast<double>(first.pass("opaque").instances_drawn), 4 + 128 * 128 * 0.02, 50);

    // Another route, and other tiles.
    Field other(terrain_of({-64, -64}, 64, 9, [](glm::dvec2) { return 0; }));
    other.scene.add_scatter(other.boxes);
    other.draw(field_walk);
    for (const glm::dvec2 corner : {glm::dvec2(0, 0), {-64, 0}, {0, -64}})
        other.scene.add_terrain(terrain_of(corner, 64, 9, [](glm::dvec2) { return 0; }));
    EXPECT_TRUE(same_picture(other.draw(from_above(128)).picture, first.picture));

    rig.boxes.seed = 1;
    rig.scene.set_scatter(id, rig.boxes);
    EXPECT_FALSE(alike_pictures(rig.draw(from_above(128)).picture, first.picture));
    EXPECT_THAT([&] { rig.scene.remove(rig.boxes.model); }, refused("in use"));
    rig.scene.remove(id);
    EXPECT_EQ(rig.red_pixels(), 0);
}

TEST(Scatter, KeepsToItsSlopeHeightAndMaskAndStaysOutOfHoles) {
    Field rig(terrain_of({-64, -64}, 128, 65, [](glm::dvec2 place) { return std::max(place.x, 0.0); }));
    const ScatterId id = rig.scene.add_scatter(rig.boxes);
    const auto grows_on_sides = [&](const GroundRule& rule) {
        rig.boxes.where = rule;
        rig.scene.set_scatter(id, rig.boxes);
        return std::pair(rig.red_pixels(from_above(56, {-32, 0})) > 0, rig.red_pixels(from_above(56, {32, 0})) > 0);
    };
    EXPECT_EQ(grows_on_sides({}), std::pair(true, true));
    EXPECT_EQ(grows_on_sides({.slope = Interval{0, 30}}), std::pair(true, false));
    EXPECT_EQ(grows_on_sides({.height = Interval{1, 99}}), std::pair(false, true));
    const Image mask = painted({64, 1}, [](std::uint32_t x, std::uint32_t) { return Rgba(x < 32 ? 0 : 255); });
    EXPECT_EQ(grows_on_sides({.mask = shared(mask)}), std::pair(false, true));
    const std::vector<std::uint8_t> holes(std::size_t{32} * 65, 1);
    rig.scene.edit_terrain(rig.ground, {.first = {32, 0}, .samples = {32, 65}, .holes = holes});
    EXPECT_EQ(rig.red_pixels(from_above(56, {32, 0})), 0);
}

TEST(Scatter, FollowsEditsToTheGroundAndToItsModel) {
    Field rig;
    rig.scene.add_scatter(rig.boxes);
    const std::size_t before = rig.red_pixels();
    const std::vector<float> raised(std::size_t{65} * 65, 20);
    rig.scene.edit_terrain(rig.ground, {.samples = {65, 65}, .heights = raised});
    EXPECT_NEAR(static_cast<double>(rig.red_pixels()), static_cast<double>(before), 4);
    Model larger = rig.scene.model(rig.boxes.model);
    larger.root.scale = {2, 2, 2};
    rig.scene.set_model(rig.boxes.model, larger);
    EXPECT_GT(rig.red_pixels(), 3 * before);
}

TEST(Scatter, CostsTheSameOnAnyAreaAndNothingOnceItHasGrown) {
    const auto uploads = [](float side) {
        Field rig(level_ground(side));
        rig.draw(field_walk);
        rig.boxes.density = 2;
        rig.boxes.scale = {0.1F, 0.2F};
        rig.boxes.distance = 30;
        rig.scene.add_scatter(rig.boxes);
        const std::uint64_t growing = rig.draw(field_walk).statistics.counters.upload_bytes;
        EXPECT_LT(rig.draw(field_walk).statistics.counters.upload_bytes, 16 * 1024);
        return static_cast<double>(growing);
    };
    EXPECT_NEAR(uploads(20000) / uploads(2000), 1, 0.05);
}

TEST(Scatter, ShrinksAwayByItsDistanceWithoutAJump) {
    Field rig;
    rig.boxes.distance = 260;
    rig.scene.add_scatter(rig.boxes);
    Camera camera = from_above(128);
    camera.position.y = 100;
    const auto whole = static_cast<double>(rig.red_pixels(camera));
    double last = whole;
    for (int height = 104; height <= 260; height += 4) {
        camera.position.y = height;
        const auto now = static_cast<double>(rig.red_pixels(camera));
        EXPECT_THAT(last - now, testing::AllOf(testing::Ge(-whole / 100), testing::Le(whole / 12))) << height;
        last = now;
    }
    EXPECT_GT(whole, 3000);
    EXPECT_EQ(last, 0);
}

TEST(Scatter, IsThinnedFarAwayAndStillCoversAsMuch) {
    Field rig(level_ground(1024), {1080, 1080});
    rig.boxes.density = 0.1F;
    rig.boxes.scale = {0.5F, 0.5F};
    rig.scene.add_scatter(rig.boxes);
    const Shown thinned = rig.draw(from_above(2048));
    rig.settings().small_feature_culling = false;
    const Shown all = rig.draw(from_above(2048));
    EXPECT_LT(thinned.pass("opaque").instances_drawn * 8, all.pass("opaque").instances_drawn);
    EXPECT_NEAR(static_cast<double>(count_pixels(thinned.picture, is_reddish)) /
                    static_cast<double>(count_pixels(all.picture, is_reddish)),
                1, 0.15);
}

TEST(Scatter, SwaysWithItsShadowAndIsNeverCulledForIt) {
    Field rig;
    Lighting lighting = sunny;
    lighting.wind = {30, 0, 0};
    rig.scene.set_lighting(lighting);
    rig.scene.set_model(rig.boxes.model,
                        {rig.scene.model(rig.boxes.model).parts, "pole", {}, {}, {}, {.scale = {0.3F, 12, 0.3F}}});
    rig.boxes.sway = 1;
    rig.scene.add_scatter(rig.boxes);
    rig.settings().apply(Preset::exact);
    Image last = rig.draw(from_above(30), 0).picture;
    for (const double time : {0.7, 1.9}) {
        const Image picture = rig.draw(from_above(30), time).picture;
        EXPECT_FALSE(same_picture(picture, last));
        EXPECT_TRUE(same_picture(picture, rig.reference(from_above(30), time)));
        last = picture;
    }
    rig.scene.set_lighting(sunny);
    last = rig.draw(from_above(30), 0).picture;
    const Shown calm = rig.draw(from_above(30), 1);
    EXPECT_TRUE(calm.picture == last);
    EXPECT_EQ(calm.pass("sun_shadows").triangles, 0);
}

TEST(Scatter, UsesImpostorsAndKeepsThePresetsPromises) {
    Field rig(terrain_of({-512, -512}, 1024, 129, [](glm::dvec2 place) { return rolling_hills(place) / 4 - 3; }),
              {480, 270});
    rig.scene.set_lighting(sunny);
    rig.scene.add_scatter({.model = rig.model(ball(), {.base_color = {0.2F, 0.5F, 0.1F, 1}}),
                           .density = 0.003F,
                           .scale = {1, 3},
                           .tint_variation = 0.5F});
    const Camera camera{.position = {0, 12, 300}, .target = {}, .far_plane = 2000};
    const Image reference = rig.reference(camera);
    rig.draw(camera);
    const Shown fast = rig.draw(camera);
    EXPECT_TRUE(alike_pictures(fast.picture, reference));
    rig.settings().impostors = false;
    EXPECT_GT(rig.draw(camera).pass("opaque").triangles, fast.pass("opaque").triangles);
    rig.settings().apply(Preset::exact);
    EXPECT_TRUE(same_picture(rig.draw(camera).picture, reference));
}

TEST(Scatter, ComesBackAsItWasAfterItHasBeenForgotten) {
    Field rig(level_ground(4096), {32, 32});
    rig.boxes.distance = 60;
    rig.scene.add_scatter(rig.boxes);
    const Image before = rig.draw(field_walk).picture;
    for (int frame = 0; frame < 220; ++frame)
        rig.renderer.render(rig.scene, rig.view, {.position = {500.0 + 5 * frame, 2, 0}, .target = {2000, 0, 0}});
    const Shown back = rig.draw(field_walk);
    EXPECT_TRUE(back.picture == before);
    EXPECT_GT(back.statistics.counters.upload_bytes, 4 * rig.draw(field_walk).statistics.counters.upload_bytes);
}

}  // namespace
}  // namespace highvane::test
