// Particles, rain and snow: where they are, how they look, and when they are drawn at all.
#include "render/support/rig.h"

#include <numbers>
#include <random>

namespace highvane::test {
namespace {

struct Blot {
    double light = 0;     ///< The sum of the green channel.
    glm::dvec2 middle{};  ///< As `facing` sees the world.
    glm::dvec2 spread{};  ///< The standard deviation around that.
};

Blot blot_in(const Image& picture) {
    Blot blot;
    const glm::dvec2 size(picture.size.width, picture.size.height);
    for (std::uint32_t y = 0; y < picture.size.height; ++y) {
        for (std::uint32_t x = 0; x < picture.size.width; ++x) {
            const double light = decoded(pixel(picture, x, y).g);
            const glm::dvec2 place = ((glm::dvec2(x, y) + 0.5) / size * 2.0 - 1.0) * glm::dvec2(1, -1);
            blot = {blot.light + light, blot.middle + place * light, blot.spread + place * place * light};
        }
    }
    blot.middle /= blot.light;
    blot.spread = sqrt(blot.spread / blot.light - blot.middle * blot.middle);
    return blot;
}

/// One particle, born at time 0.
Emitter lone(float size, float lifetime = 2) {
    return {.bursts = {{.count = 1}}, .lifetime = {lifetime, lifetime}, .keys = {{0, size}}};
}

/// So many faint ones that they add up to their density.
Emitter haze() {
    return {.art = {.additive = true},
            .bursts = {{.count = 6000}},
            .lifetime = {9, 9},
            .keys = {{0, 0.08F, {1, 1, 1, 0.02F}}}};
}

struct Sparks : Rig {
    using Rig::Rig;

    Shown show(const Emitter& emitter, double time = 0, const Camera& camera = facing) {
        scene.set_emitter(id, emitter);
        return draw(camera, time);
    }
    Blot blot(const Emitter& emitter, double time = 0) { return blot_in(show(emitter, time).picture); }

    EmitterId id = scene.add_emitter({});
};

TEST(Particles, FlyAsASimulationOfGravityDragAndWindWould) {
    Sparks rig({.size = {128, 128}});
    rig.scene.set_lighting({.wind = {-0.5F, 0, 0}});
    Emitter emitter = lone(0.15F);
    emitter.position = {-0.3, -0.4, 0};
    emitter.direction = {3, 4, 0};
    emitter.speed = {1.5F, 1.5F};
    emitter.gravity = {0, -1, 0};
    emitter.wind = 0.8F;
    emitter.motion = {0.1F, 0, 0};
    for (const float drag : {0.0F, 0.1F, 0.9F, 6.0F}) {
        emitter.drag = drag;
        emitter.mode = drag == 0.9F ? SpriteMode::flat : SpriteMode::billboard;
        glm::dvec2 place(-0.3, -0.4);
        glm::dvec2 velocity(0.9, 1.2);
        for (int step = 0; step < 12000; ++step) {
            velocity += (glm::dvec2(0, -1) + (glm::dvec2(-0.4, 0) - velocity) * double{drag}) * 1e-4;
            place += (velocity - glm::dvec2(0.1, 0)) * 1e-4;
        }
        EXPECT_LT(distance(rig.blot(emitter, 1.2).middle, place), 0.003) << "drag " << drag;
    }
}

TEST(Particles, AreBornAtTheirRateAndInBurstsBetweenStartAndStop) {
    Sparks rig;
    Emitter emitter{.rate = 100,
                    .bursts = {{.time = 1, .count = 7}, {.time = 0.5, .count = 1000, .interval = 3}},
                    .lifetime = {2, 2}};
    const auto alive = [&](double time) { return rig.show(emitter, time).pass("effects").triangles / 2; };
    alive(0);
    EXPECT_EQ(alive(-1.005), 1200);
    emitter.start = 10;
    emitter.stop = 16.25;
    EXPECT_EQ(
        (std::array{alive(9), alive(10.255), alive(11.505), alive(13.255), alive(13.755), alive(17.255), alive(19)}),
        (std::array<std::uint64_t, 7>{0, 26, 1158, 200, 1200, 99, 0}));
    EXPECT_EQ(rig.show(emitter, 11).statistics.counters.dispatches,
              rig.show(emitter, 19).statistics.counters.dispatches);
    EXPECT_EQ(rig.show(emitter, 11).pass("effects").draw_calls, 1);
    EXPECT_EQ(rig.show(emitter, 19).pass("effects").draw_calls, 0);
}

TEST(Particles, DependOnlyOnTheirSeedAndTheTimeAndKeepTheirPathsAfterDays) {
    Sparks rig;
    Emitter emitter{.extent = {0.8F, 0.8F, 0}, .rate = 20, .lifetime = {1, 3}, .keys = {{0, 0.2F}}};
    constexpr double late = 30 * 86400 + 0.01;
    const Image first = rig.show(emitter, late).picture;
    EXPECT_FALSE(same_picture(first, rig.show(emitter, 2).picture));
    EXPECT_TRUE(first == rig.show(emitter, late).picture);
    EXPECT_TRUE(first == rig.reference(facing, late));
    emitter.seed = 1;
    EXPECT_FALSE(same_picture(first, rig.show(emitter, late).picture));

    // As older ones die, the others move up in the draw, and must stay where they are.
    emitter.art.additive = true;
    emitter.lifetime = {3, 3};
    emitter.stop = late;
    const Image all = rig.show(emitter, late).picture;
    const Image younger = rig.show(emitter, late + 1.5).picture;
    EXPECT_NEAR(blot_in(younger).light / blot_in(all).light, 0.5, 0.08);
    EXPECT_TRUE(std::ranges::equal(younger.bytes, all.bytes, std::less_equal{}));
}

TEST(Particles, FillTheirShapesAndConesEvenly) {
    Sparks rig;
    Emitter emitter = haze();
    const auto expect_spread = [&](double x, double y) {
        const glm::dvec2 spread = rig.blot(emitter, 1).spread;
        EXPECT_NEAR(spread.x, x, 0.015);
        EXPECT_NEAR(spread.y, y, 0.015);
    };
    emitter.extent = {0.9F, 0.6F, 0};
    expect_spread(0.9 / std::numbers::sqrt3, 0.6 / std::numbers::sqrt3);
    emitter.shape = EmitterShape::ball;
    expect_spread(0.45, 0.3);
    emitter.rotation = Quaternion::about({0, 0, 1}, 90);
    expect_spread(0.3, 0.45);
    emitter.extent = {0.9F, 0.9F, 0.9F};
    expect_spread(0.9 / std::sqrt(5), 0.9 / std::sqrt(5));
    emitter.shape = EmitterShape::shell;
    emitter.outward = -0.3F;
    expect_spread(0.6 / std::numbers::sqrt3, 0.6 / std::numbers::sqrt3);

    emitter = haze();
    emitter.speed = {0.9F, 0.9F};
    emitter.spread = 90;
    EXPECT_LT(distance(rig.blot(emitter, 1).middle, {0, 0.45}), 0.02);
    // In a plane it is a fan, and on the screen +Y is down.
    emitter.mode = SpriteMode::screen;
    emitter.anchor = {0.5F, 0.5F};
    emitter.speed = {28.8F, 28.8F};
    emitter.bursts = {{.count = 1500}};
    emitter.keys = {{0, 3, {1, 1, 1, 0.03F}}};
    EXPECT_LT(distance(rig.blot(emitter, 1).middle, {0, -1.8 / std::numbers::pi}), 0.03);
}

TEST(Particles, ChangeSizeColourAndCellOverTheirLives) {
    Sparks rig;
    Emitter emitter = lone(1, 4);
    emitter.art = {.texture = rig.scene.add_texture(painted(
                       {2, 1}, [](std::uint32_t x, std::uint32_t) { return Rgba(255, 255, x == 0 ? 255 : 0, 255); })),
                   .flipbook = {2, 1}};
    emitter.keys = {{0, 0.25F, {1, 1, 1, 1}}, {0.5F, 0.75F, {0, 1, 1, 1}}, {1, 1.25F, {0, 1, 1, 0}}};
    const auto expect_look = [&](double time, glm::dvec3 color, std::size_t side) {
        const Image picture = rig.show(emitter, time).picture;
        EXPECT_TRUE(near_color(pixel_at(picture), encoded(color))) << time;
        EXPECT_EQ(count_pixels(picture, [](Rgba each) { return each.g > 0; }), side * side) << time;
    };
    expect_look(1, {0.5, 1, 1}, 16);
    expect_look(3, {0, 0.5, 0}, 32);
    emitter.art.flipbook.frames_per_second = 1;
    expect_look(1, {0.5, 1, 0}, 16);
}

TEST(Particles, StretchAlongTheirFlightAndKeepTheirLightWhenSmallerThanAPixel) {
    Sparks rig;
    Emitter emitter = lone(0.2F);
    emitter.direction = {1, 0, 0};
    emitter.speed = {2, 2};
    emitter.stretch = 0.4F;
    const glm::dvec2 spread = rig.blot(emitter).spread;
    EXPECT_NEAR(spread.x / spread.y, 5, 0.2);

    emitter = haze();
    emitter.extent = {0.9F, 0.9F, 0};
    emitter.keys = {{0, 0.16F, {1, 1, 1, 0.002F}}};
    const double large = rig.blot(emitter).light;
    emitter.keys = {{0, 0.016F, {1, 1, 1, 0.2F}}};
    EXPECT_NEAR(rig.blot(emitter).light / large, 1, 0.05);
}

TEST(Particles, ThatAreSoftFadeBeforeASurfaceAndAllAreHiddenBehindIt) {
    Sparks rig;
    rig.place(quad(), unlit({0, 0, 0, 1}));
    Emitter emitter = lone(1);
    emitter.art.texture = rig.scene.add_texture(solid({255, 255, 255, 255}));
    emitter.softness = 1;
    for (const std::uint32_t samples : {1, 4}) {
        rig.settings().msaa = samples;
        for (const auto& [gap, share] : {std::pair{1.5, 1.0}, {0.5, 0.5}, {0.01, 0.0}, {-0.1, 0.0}}) {
            emitter.position.z = gap;
            for (const Camera& camera : {facing, Camera{.position = {0, 0, 5}, .target = {}}})
                EXPECT_TRUE(near_color(pixel_at(rig.show(emitter, 0, camera).picture), encoded(glm::dvec3(share))));
        }
    }
}

TEST(Particles, ThatAreLitTakeLightFromAnySideAndShadows) {
    Sparks rig;
    Emitter emitter = lone(0.5F);
    emitter.art.texture = rig.scene.add_texture(solid({255, 255, 255, 255}));
    emitter.lit = true;
    const auto shown = [&] { return decoded(pixel_at(rig.show(emitter).picture).g); };
    EXPECT_EQ(shown(), 0);
    rig.scene.set_lighting({.ambient = {0.25F, 0.25F, 0.25F}});
    EXPECT_NEAR(shown(), 0.25, 0.01);
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, 0}, .intensity = std::numbers::pi_v<float>}});
    EXPECT_NEAR(shown(), 0.65, 0.03);
    rig.place(cube(), {}, {.position = {0, 4, 0}});
    EXPECT_NEAR(shown(), 0, 0.01);
    rig.scene.add_light({.position = {0, 0, -1}, .intensity = std::numbers::pi_v<float>, .range = 99});
    EXPECT_NEAR(shown(), 0.3, 0.02);
}

TEST(Particles, HaveTheirPlaceAmongBlendedMeshesAndAmongSprites) {
    Sparks rig;
    Emitter emitter = lone(1);
    emitter.art.texture = rig.scene.add_texture(solid({255, 0, 0, 255}));
    Material glass = unlit({0, 0, 1, 0.5F});
    glass.blend = Blend::alpha;
    for (const double z : {1, -1}) rig.place(quad(), glass, {.position = {0, 0, z}});
    for (const auto& [z, share] : {std::pair{2, 1.0}, {0, 0.5}, {-2, 0.25}}) {
        emitter.position.z = z;
        EXPECT_TRUE(near_color(pixel_at(rig.show(emitter).picture), encoded({share, 0, 1 - share})));
    }
    emitter.mode = SpriteMode::flat;
    for (const float z : {1.0F, -1.0F}) rig.scene.add_sprite({.z = z, .tint = {0, 0, 1, 0.5F}});
    for (const auto& [z, share] : {std::pair{2.0F, 1.0}, {0.0F, 0.5}, {-1.0F, 0.25}}) {
        emitter.z = z;
        const Shown shown = rig.show(emitter);
        EXPECT_TRUE(near_color(pixel_at(shown.picture), encoded({share, 0, 1 - share})));
        EXPECT_EQ(shown.statistics.counters.sprite_draws, z == 0 ? 2 : 1);
    }
}

TEST(Particles, OutOfSightAreNotDrawnAndTurningToThemBuildsNothing) {
    Sparks rig;
    rig.scene.set_emitter(rig.id, {.position = {0, 0, -9}, .rate = 500, .speed = {0, 1}, .softness = 1, .lit = true});
    rig.scene.add_sprite({.transform = {{0, 20, -9}}, .mode = SpriteMode::upright});
    rig.place(quad(), {}, {.position = {0, 0, -4}, .scale = {2, 2, 2}});
    rig.renderer.prepare(rig.scene, rig.view);
    const auto triangles = [&](const Camera& camera) {
        rig.draw(camera);
        const Shown shown = rig.draw(camera);
        return shown.pass("effects").triangles;
    };
    const Camera behind{.position = {0, 0, -60}, .target = {}};
    EXPECT_EQ(rig.draw(behind).statistics.counters.pipelines_built, 0);
    EXPECT_EQ(triangles(behind), 1002);
    EXPECT_EQ(triangles({.target = {0, 0, 1}}), 0);
    EXPECT_EQ(triangles({}), 0);
    rig.settings().occlusion_culling = false;
    EXPECT_EQ(triangles({}), 1000);
    EXPECT_EQ(triangles({.layers = 2}), 0);
}

TEST(Particles, NeverLeaveTheBoundsThatTheyAreCulledBy) {
    Sparks rig({.size = {96, 96}});
    std::mt19937 random(1);
    const auto some = [&](float most) {
        return random() % 2 == 0 ? 0 : std::uniform_real_distribution(0.0F, most)(random);
    };
    const auto any_way = [&](float most) { return Vec3{some(most) - some(most), some(most) - some(most), some(most)}; };
    for (int trial = 0; trial < 40; ++trial) {
        rig.scene.set_lighting({.wind = any_way(2)});
        const Emitter emitter{.rotation = {some(1), some(1), some(1), 1},
                              .shape = static_cast<EmitterShape>(trial % 3),
                              .extent = {some(1), some(1), some(1)},
                              .rate = 2000,
                              .lifetime = {0.5F, 1 + some(1)},
                              .speed = {0, some(4)},
                              .spread = some(180),
                              .outward = some(1) - some(1),
                              .gravity = any_way(3),
                              .drag = some(3),
                              .flutter = some(1),
                              .motion = any_way(1),
                              .keys = {{0, 0.2F + some(1)}},
                              .angle = {0, 360},
                              .stretch = some(0.3F),
                              .mode = trial % 4 == 0 ? SpriteMode::flat : SpriteMode::billboard};
        rig.scene.set_emitter(rig.id, emitter);
        const auto [low, high] = rig.scene.bounds().value();
        // The bounds fill the middle half of the view.
        const Position middle{(low.x + high.x) / 2, (low.y + high.y) / 2, 0};
        const Matrix lens{1 / (high.x - low.x), 0, 0, 0, 0, 1 / (high.y - low.y), 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        const Image picture =
            rig.draw({.position = {middle.x, middle.y, 99}, .target = middle, .projection = lens}).picture;
        const Image outside = painted(picture.size, [&](std::uint32_t x, std::uint32_t y) {
            return x - 23 < 50 && y - 23 < 50 ? Rgba(0) : pixel(picture, x, y);
        });
        EXPECT_GT(blot_in(picture).light, 5) << "trial " << trial;
        EXPECT_EQ(blot_in(outside).light, 0) << "trial " << trial;
    }
}

TEST(Particles, UploadTheSameFewBytesHoweverManyTheyAre) {
    Sparks rig;
    const auto uploaded = [&](float rate) {
        rig.show({.rate = rate, .keys = {{0, 0.01F}}});
        return rig.draw(facing, 1).statistics.counters.upload_bytes;
    };
    EXPECT_EQ(uploaded(10), uploaded(20000));
}

struct Storm : Rig {
    Storm() : Rig({.size = {160, 160}}) {}

    Image show(Lighting lighting, const Camera& camera, double time = 0) {
        lighting.ambient = {1, 1, 1};
        scene.set_lighting(lighting);
        return draw(camera, time).picture;
    }
};

TEST(Weather, FallsAroundAnyCameraAboveWaterInOneDrawAndByItsAmount) {
    Storm rig;
    const Camera distant{.position = {1e8, 5, -1e8}, .target = {1e8, 5, 0}};
    for (float Lighting::* amount : {&Lighting::rain, &Lighting::snow}) {
        const auto light = [&](float share, const Camera& camera) {
            Lighting lighting;
            lighting.*amount = share;
            return blot_in(rig.show(lighting, camera, 1e6)).light;
        };
        const double full = light(1, {});
        EXPECT_GT(full, 50);
        EXPECT_NEAR(light(1, distant) / full, 1, 0.25);
        EXPECT_NEAR(light(0.5F, {}) / full, 0.5, 0.12);
        EXPECT_EQ(rig.view.statistics().counters.draw_calls, 2);  // With the tone map.
        EXPECT_EQ(light(1, {.layers = 2}), 0);
    }
    rig.scene.add_water({.corner = {-9, 1, -9}, .size = {18, 18}});
    for (int frame = 0; frame < 2; ++frame) rig.show({.rain = 1}, {});
    EXPECT_EQ(rig.draw({}).pass("effects").triangles, 0);
}

TEST(Weather, StaysOutOfCellsAndIsSeenThroughTheirWindows) {
    for (const bool cut_out : {false, true}) {
        Storm rig;
        const Camera camera{.position = {1e6, 0, 0}, .target = {1e6, 0, -1}};
        const auto light = [&] { return blot_in(rig.show({.rain = 1, .snow = 1}, camera)).light; };
        const double in_the_open = light();
        Cell hall{.box = {{-60, -60, -60}, {60, 60, 60}},
                  .transform = {{1e6, 0, 0}, Quaternion::about({0, 0, 1}, 30)},
                  .cut_out = cut_out};
        const CellId id = rig.scene.add_cell(hall);
        EXPECT_EQ(light(), 0);
        hall.box.min.z = -5;
        rig.scene.set_cell(id, hall);
        rig.scene.add_portal(
            {{id, outside}, {{1e6 - 9, -9, -5}, {1e6 + 9, -9, -5}, {1e6 + 9, 9, -5}, {1e6 - 9, 9, -5}}});
        EXPECT_GT(light(), in_the_open / 10);
        EXPECT_LT(light(), in_the_open * 0.8);
    }
}

TEST(Particles, AndBillboardsTakeTheLightAndFogOfTheirCell) {
    Sparks rig;
    Emitter emitter = lone(0.5F);
    emitter.art.texture = rig.scene.add_texture(solid({255, 255, 255, 255}));
    emitter.lit = true;
    rig.scene.add_sprite({.transform = {{-0.75, 0, 0}}, .size = {0.3F, 0.3F}, .mode = SpriteMode::billboard});
    rig.scene.set_lighting({.ambient = {1, 0, 0}});
    EXPECT_TRUE(near_color(pixel_at(rig.show(emitter).picture), encoded({1, 0, 0})));
    const CellId cell = rig.scene.add_cell(
        {.box = {{-9, -9, -9}, {9, 9, 9}}, .ambient = Vec3{0, 1, 0}, .fog = Fog{.color = {0, 0, 1}, .end = 10}});
    const Image inside = rig.show(emitter).picture;
    EXPECT_TRUE(near_color(pixel_at(inside), encoded({0, 0.5, 0.5})));
    EXPECT_TRUE(near_color(pixel_at(inside, 0.125), encoded({0.5, 0.5, 1})));
    rig.scene.remove(cell);
    EXPECT_TRUE(near_color(pixel_at(rig.show(emitter).picture, 0.125), encoded({1, 1, 1})));
}

TEST(Weather, StaysInTheWorldAndIsCarriedByTheWind) {
    Storm rig;
    const auto from = [](double x) { return Camera{.position = {x, 0, 0}, .target = {x, 0, -1}}; };
    const Image calm = rig.show({.snow = 1}, from(0), 3);
    EXPECT_FALSE(same_picture(calm, rig.show({.snow = 1}, from(0), 3.2)));
    EXPECT_FALSE(same_picture(calm, rig.show({.snow = 1}, from(1.5), 3)));
    EXPECT_TRUE(same_picture(calm, rig.show({.wind = {0.5F, 0, 0}, .snow = 1}, from(1.5), 3)));
}

}  // namespace
}  // namespace highvane::test
