// The time of day, the kinds of fog, and culling by fog.
#include "render/support/land.h"

namespace highvane::test {
namespace {

/// The share of a white wall's light that black fog leaves, from `eye` to the wall at `target`.
double left_by(const Fog& fog, Position eye, Position target) {
    Rig rig({.size = {9, 9}});
    rig.scene.set_lighting({.fog = fog});
    rig.place(quad(), unlit(), {.position = target, .scale = {9, 9, 1}});
    return decoded(pixel_at(rig.draw({.position = eye, .target = target, .fov = 2, .far_plane = 900}).picture).g);
}

TEST(Fog, IsExponentialWithADensityAndThinsWithHeight) {
    Fog fog{.color = {0, 0, 0}, .density = 0.01F};
    EXPECT_NEAR(left_by(fog, {0, 50, 100}, {0, 50, 0}), std::exp(-1), 0.01);
    fog.thinning_height = 25;
    fog.base = 25;
    EXPECT_NEAR(left_by(fog, {0, 50, 100}, {0, 50, 0}), std::exp(-std::exp(-1)), 0.01);
    const double climbing = std::exp(-std::hypot(1, 0.75) * (1 - std::exp(-3)) / 3);
    EXPECT_NEAR(left_by(fog, {0, 25, 100}, {0, 100, 0}), climbing, 0.01);
    EXPECT_NEAR(left_by(fog, {0, 100, 100}, {0, 25, 0}), climbing, 0.01);
}

TEST(FogCulling, SkipsOnlyWhatCannotBeToldFromTheBackground) {
    Rig rig({.size = {240, 136}});
    rig.settings().apply(Preset::exact);
    rig.settings().occlusion_culling = false;
    const ModelId model = rig.model(cube());
    for (int index = 0; index < 100; ++index)
        rig.scene.add_instance({model, {.position = {index % 7 * 3.0 - 9, index / 4.0, -4.0 * index}}});
    const Camera camera{.position = {0, 2, 9}, .target = {0, 2, 0}, .far_plane = 900};
    const auto drawn = [&](const Lighting& lighting) {
        rig.scene.set_lighting(lighting);
        rig.settings().fog_culling = false;
        const Image all = rig.draw(camera).picture;
        rig.settings().fog_culling = true;
        const Shown culled = rig.draw(camera);
        EXPECT_TRUE(same_picture(culled.picture, all));
        return culled.pass("opaque").instances_drawn;
    };
    const Vec3 grey{0.5F, 0.5F, 0.5F};
    EXPECT_LT(drawn({.background = grey, .fog = Fog{grey, 10, 100}}), 30);
    EXPECT_LT(drawn({.background = grey, .fog = Fog{.color = grey, .density = 0.05F}}), 30);
    EXPECT_LT(drawn({.fog = Fog{.density = 0.05F}, .sky = Sky{}}), 30);
    EXPECT_EQ(drawn({.background = {0, 0, 1}, .fog = Fog{grey, 10, 100}}), 100);
    EXPECT_EQ(drawn({.fog = Fog{grey, 10, 100}, .sky = Sky{}}), 100);
}

struct Sundial : Rig {
    Sundial() : Rig({.size = {96, 96}}) {
        Terrain ground = level_ground(40);
        ground.layers = {{.tint = {0.5F, 0.5F, 0.5F}}};
        scene.add_terrain(ground);
        place(cube(), {}, {.position = {0, 4, 0}, .scale = {1.5F, 4, 1.5F}});
    }
    Image under(const Sky& sky, const Camera& camera = from_above(24), double time = 0) {
        scene.set_lighting({.sun = Sun{.shadow_distance = 300.0F}, .sky = sky});
        return draw(camera, time).picture;
    }
    /// How much brighter the ground is east of the post than west of it.
    static int eastward(const Image& picture) { return pixel(picture, 58, 45).g - pixel(picture, 38, 45).g; }
};

TEST(Sky, MovesTheSunFromEastToWestAndBringsNight) {
    Sundial rig;
    EXPECT_GT(Sundial::eastward(rig.under({.hour = 8})), 30);
    EXPECT_LT(Sundial::eastward(rig.under({.hour = 16})), -30);
    EXPECT_TRUE(same_picture(rig.under({.hour = 8, .hours_a_second = 2}, from_above(24), 4), rig.under({.hour = 16})));
    EXPECT_LT(Sundial::eastward(rig.under({.hour = 8, .yaw = 180})), 1);

    const Rgba noon = pixel_at(rig.under({.hour = 12}), 0.1, 0.9);
    const Rgba night = pixel_at(rig.under({.hour = 0}), 0.1, 0.9);
    EXPECT_THAT(night.g, testing::AllOf(testing::Gt(20), testing::Lt(noon.g / 2))) << "the moon gives a little light";
    EXPECT_GT(night.b, night.r);

    const Camera west{.position = {0, 20, 0}, .target = {-10, 22, 0}};
    const Rgba day = pixel_at(rig.under({.hour = 12, .overcast = 0}, west), 0.5, 0.1);
    const Rgba dusk = pixel_at(rig.under({.hour = 18, .declination = 0, .overcast = 0}, west), 0.4, 0.62);
    EXPECT_GT(day.b, day.r + 50);
    EXPECT_GT(dusk.r, dusk.b + 30);
}

TEST(Sky, OvercastTakesShadowsAndBlueAway) {
    Sundial rig;
    EXPECT_NEAR(Sundial::eastward(rig.under({.hour = 8, .overcast = 1})), 0, 1);
    const Rgba grey = pixel_at(rig.under({.overcast = 1}, {.position = {0, 20, 0}, .target = {0, 30, -9}}));
    EXPECT_LT(grey.b, grey.r + 25);
}

TEST(Sky, GivesFogTheColourOfItsHorizonAndWindMovesItsClouds) {
    Rig rig;
    rig.scene.add_terrain(level_ground(40000));
    for (const double hour : {12.0, 18.2, 23.0}) {
        rig.scene.set_lighting({.fog = Fog{.start = 0, .end = 100}, .sky = Sky{.hour = hour}});
        const Image picture =
            rig.draw({.position = {0, 20, 0}, .target = {0, 20, -9}, .fov = 10, .far_plane = 3e4}).picture;
        EXPECT_TRUE(near_color(pixel(picture, 9, 31), pixel(picture, 9, 36), 3)) << hour;
    }
    const Camera up{.position = {0, 20, 0}, .target = {0, 30, -9}};
    rig.scene.set_lighting({.sky = Sky{.overcast = 0.5F}, .wind = {20, 0, 0}});
    EXPECT_FALSE(same_picture(rig.draw(up, 0).picture, rig.draw(up, 5).picture));
}

}  // namespace
}  // namespace highvane::test
