// Local lights: what each gives, and that binning loses none.
#include "render/support/rig.h"

#include <numbers>
#include <random>
#include <set>

namespace highvane::test {
namespace {

constexpr double over_pi = std::numbers::inv_pi;
const Material matte{.specular = 0};

void lay_floor(Rig& rig, float reach = 400) {
    rig.place(quad(), matte, {{}, Quaternion::about({1, 0, 0}, -90), {reach, reach, 1}});
}

/// What the middle of a matte wall at the origin shows under one light, by the device and by the CPU alike.
double red_under(Rig& rig, const Light& light) {
    const LightId id = rig.scene.add_light(light);
    Camera narrow = facing;
    narrow.height = 0.01F;
    narrow.near_plane = 1;
    const Rgba color = pixel_at(rig.draw(narrow).picture);
    EXPECT_TRUE(near_color(color, pixel_at(rig.reference(narrow)), 1));
    rig.scene.remove(id);
    return decoded(color.r);
}

TEST(Lights, FallOffAsGltfSays) {
    Rig rig;
    rig.place(quad(), matte);
    EXPECT_NEAR(red_under(rig, {.position = {0, 0, 2}, .intensity = 8, .range = 3}), 8 * over_pi * (1 - 16.0 / 81) / 4,
                0.005);
    EXPECT_NEAR(red_under(rig, {.position = {3, 0, 4}, .intensity = 40}), 40 * over_pi * 0.8 / 25, 0.005);
    EXPECT_EQ(red_under(rig, {.position = {0, 0, 2}, .intensity = 800, .range = 1.99F}), 0);
    EXPECT_EQ(red_under(rig, {.position = {0, 0, -1}, .intensity = 800}), 0);
}

TEST(Lights, ASpotFadesBetweenItsAngles) {
    Rig rig;
    rig.place(quad(), matte);
    const auto aimed_off_by = [&](float degrees) {
        const Vec3 direction{std::sin(glm::radians(degrees)), 0, -std::cos(glm::radians(degrees))};
        return red_under(rig, {.kind = LightKind::spot,
                               .position = {0, 0, 1},
                               .direction = direction,
                               .intensity = 2,
                               .inner_angle = 20,
                               .outer_angle = 40});
    };
    const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
    EXPECT_NEAR(aimed_off_by(15), 2 * over_pi, 0.005);
    EXPECT_NEAR(aimed_off_by(30), 2 * over_pi * std::pow((cosine(30) - cosine(40)) / (cosine(20) - cosine(40)), 2),
                0.005);
    EXPECT_EQ(aimed_off_by(41), 0);
}

TEST(Lights, OfOlderGamesFillFallOffLinearlyAndSubtract) {
    Rig rig;
    rig.place(quad(), matte);
    EXPECT_NEAR(red_under(rig, {.kind = LightKind::ambient, .position = {2, 0, -0.001}, .intensity = 4}), over_pi,
                0.005);
    EXPECT_NEAR(red_under(rig, {.position = {0, 0, 2}, .intensity = 4, .range = 100, .falloff = {1, 0.5F, 0.25F}}),
                4 * over_pi / 3, 0.005);
    rig.scene.set_lighting({.ambient = {0.5F, 0.5F, 0.5F}});
    EXPECT_NEAR(red_under(rig, {.position = {0, 0, 1}, .intensity = -1}), 0.5 - over_pi, 0.005);
    EXPECT_EQ(red_under(rig, {.position = {0, 0, 1}, .intensity = -100}), 0);
}

TEST(Lights, GiveTheSameLightInCentimetres) {
    Rig rig({.size = {64, 64}}, {UpAxis::z, 100});
    rig.place(quad(), matte);
    EXPECT_NEAR(red_under(rig, {.position = {0, 0, 200}, .intensity = 8, .falloff = {0, 1, 1}}), 8 * over_pi / 6,
                0.005);
}

TEST(Lights, AndTheSunReachOnlyTheLayersInTheirMasks) {
    Rig rig;
    rig.scene.add_instance({.model = rig.model(quad(), matte), .layers = 0b10});
    EXPECT_EQ(red_under(rig, {.position = {0, 0, 1}, .layers = 0b01}), 0);
    EXPECT_NEAR(red_under(rig, {.position = {0, 0, 1}, .layers = 0b11}), over_pi, 0.005);
    rig.scene.set_lighting({.sun = Sun{.direction = {0, 0, -1}, .layers = 0b01}});
    EXPECT_EQ(pixel_at(rig.draw().picture).r, 0);
}

TEST(Lights, FollowTheirParentOrJointAndGoWithIt) {
    Rig rig;
    rig.place(quad(), matte);
    const SkeletonId skeleton = rig.scene.add_skeleton({{{}}});
    const ClipId clip = rig.scene.add_clip({.tracks = {{.times = {0, 2}, .values = {{}, {20, 0, 0, 0}}}}});
    const InstanceId bearer =
        rig.scene.add_instance({.mobility = Mobility::moving, .pose = rig.scene.add_pose({skeleton, {{clip}}})});
    rig.scene.add_light({.position = {0, 0, 1}, .range = 3, .parent = bearer, .joint = 0});
    const auto lit = [&](double time) { return pixel_at(rig.draw(facing, time).picture).r > 100; };
    EXPECT_TRUE(lit(0));
    EXPECT_FALSE(lit(1));
    rig.scene.set_transform(bearer, {.position = {-10, 0, 0}});
    EXPECT_TRUE(lit(1));
    rig.scene.set_visible(bearer, false);
    EXPECT_FALSE(lit(1));
    rig.scene.remove(bearer);
    EXPECT_TRUE(rig.scene.lights().empty());
}

TEST(Lights, BadOnesAreRefusedByName) {
    Scene scene;
    EXPECT_THAT([&] { scene.add_light({.range = -1, .name = "torch"}); }, refused(R"(light "torch": range)"));
    EXPECT_THAT([&] { scene.add_light({.intensity = NAN, .name = "torch"}); }, refused(R"(light "torch": intensity)"));
    EXPECT_THAT([&] { scene.add_light({.falloff = {1, 0, 0}}); }, refused("needs a range"));
    EXPECT_THAT([&] { scene.add_light({.inner_angle = 50, .outer_angle = 40}); }, refused("inner_angle"));
    EXPECT_THAT([&] { scene.add_light({.joint = 0}); }, refused("joint 0"));
    EXPECT_TRUE(scene.lights().empty());
}

/// The device's lists, the CPU's, and every light at every pixel must all give one picture.
Counters expect_no_light_lost(Rig& rig, const Camera& camera) {
    rig.settings().apply(Preset::exact);
    const Shown device = rig.draw(camera);
    rig.settings().gpu_light_culling = false;
    const Shown host = rig.draw(camera);
    rig.settings().light_clusters = false;
    const Shown all = rig.draw(camera);
    EXPECT_TRUE(same_picture(device.picture, all.picture));
    EXPECT_TRUE(same_picture(host.picture, all.picture));
    EXPECT_GT(count_pixels(all.picture, [](Rgba color) { return color.r > 20; }), all.picture.bytes.size() / 4 / 50);
    EXPECT_EQ(device.statistics.counters.lights_visible, host.statistics.counters.lights_visible);
    return device.statistics.counters;
}

TEST(Clusters, LoseNoneOfTwentyThousandLightsAndKeepTheirListsShort) {
    Rig rig({.size = {200, 100}});
    lay_floor(rig);
    for (int i = 0; i < 20000; ++i) {
        const int row = i / 200;
        rig.scene.add_light({.position = {i % 200 - 99.5, 0.2, row - 49.5}, .intensity = 0.1F, .range = 0.5F});
    }
    const Counters counters = expect_no_light_lost(rig, {.position = {0, 90, 0}, .target = {}});
    EXPECT_EQ(counters.lights_visible, 20000);
    EXPECT_LT(counters.cluster_light_indices, 20000 * 40);
}

TEST(Clusters, LoseNoneOfTwoThousandLightsInOneSpotEvenWhileTheirListsOverflow) {
    Rig rig({.size = {96, 64}});
    lay_floor(rig);
    for (int i = 0; i < 2000; ++i) rig.scene.add_light({.position = {i * 1e-4, 2, 0}, .intensity = 0.003F, .range = 9});
    const Camera camera{.position = {0, 5, 5}, .target = {}};
    const Image first = rig.draw(camera).picture;
    EXPECT_GT(expect_no_light_lost(rig, camera).cluster_light_indices, 3 * 2 * 64 * 32 * 2);
    EXPECT_TRUE(same_picture(first, rig.view.read_color()));
}

TEST(Clusters, HoldALightWhoseReachPassesTheFarPlane) {
    Rig rig({.size = {200, 130}});
    lay_floor(rig);
    const LightId id = rig.scene.add_light({});
    for (const double z : {-3.0, -24.0}) {
        rig.scene.set_light(id, {.position = {1, 4, z}, .intensity = 900, .range = 20});
        expect_no_light_lost(rig, {.position = {0, 1, 0}, .target = {0, 0, -5}, .far_plane = 8});
    }
}

TEST(Clusters, ServeBlendedSurfacesSpotsAndEveryKindOfCamera) {
    Rig rig({.size = {230, 130}});
    rig.settings().msaa = 4;
    lay_floor(rig);
    rig.place(ball(), {.base_color = {1, 1, 1, 0.5F}, .blend = Blend::alpha},
              {.position = {0, 3, 0}, .scale = {6, 3, 6}});
    std::minstd_rand random(2);
    const auto any = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    for (int i = 0; i < 700; ++i) {
        rig.scene.add_light({.kind = static_cast<LightKind>(i % 3),
                             .position = {any() * 60, 3 + any() * 2, any() * 60},
                             .direction = {any(), -0.5F, any()},
                             .intensity = 6,
                             .range = 7 + any() * 5,
                             .outer_angle = 46 + any() * 44});
    }
    const Matrix skewed{1.2, 0, 0, 0, 0.2, 1.8, 0, 0, 0.5, -0.3, -1, -1, 0, 0, -1, 0};
    for (const Camera& camera : {Camera{.position = {0, 2, 12}, .target = {}, .fov = 100},
                                 Camera{.position = {30, 40, 30}, .target = {}, .height = 50},
                                 Camera{.position = {9, 12, 9}, .target = {}, .projection = skewed}}) {
        expect_no_light_lost(rig, camera);
    }
}

TEST(DepthPrepass, ShadesEachPixelOnceAndIsChosenByWhatIsInView) {
    Rig rig;
    rig.settings().near_first = false;
    const ModelId model = rig.model(quad());
    for (const double z : {-3.0, -2.0, -1.0, 0.0})
        rig.scene.add_instance({model, {.position = {0, 0, z}, .scale = {9, 9, 1}}});
    const Camera camera{.position = {0, 0, 3}, .target = {}};
    const auto layers_shaded = [&](DepthPrepass mode) {
        rig.settings().depth_prepass = mode;
        rig.settings().debug_view = DebugView::overdraw;
        rig.view = rig.renderer.create_view({.size = {64, 64}});
        return std::lround(decoded(pixel_at(rig.draw(camera).picture).r) * 8);
    };
    EXPECT_EQ(layers_shaded(DepthPrepass::off), 4);
    EXPECT_EQ(layers_shaded(DepthPrepass::on), 1);
    EXPECT_EQ(layers_shaded(DepthPrepass::automatic), 4);
    for (int i = 0; i < 100; ++i) rig.scene.add_light({.position = {0, 0, 1}, .range = 10});
    EXPECT_EQ(layers_shaded(DepthPrepass::automatic), 1);

    rig.draw({.position = {0, 0, 90}, .target = {0, 0, 99}});
    EXPECT_EQ(rig.view.statistics().counters.pipelines_built, 0);
}

TEST(Lightmaps, AddToAmbientFromTheSecondUvSetAndEachInstancesOwnPlace) {
    Rig rig;
    Mesh mesh = quad();
    mesh.uvs[1].assign(4, {0.5F, 0.5F});
    const Image baked = painted(
        {2, 1}, [](std::uint32_t x, std::uint32_t) { return x == 0 ? Rgba(255, 0, 0, 255) : Rgba(0, 255, 0, 255); });
    const ModelId model = rig.model(mesh, rig.mapped({.base_color = {0.5F, 0.5F, 0.5F, 1}, .lightmap_intensity = 0.8F},
                                                     MapSlot::lightmap, baked, unfiltered));
    rig.scene.add_instance({.model = model, .transform = {.position = {-1, 0, 0}}, .lightmap_scale = {0.5F, 1}});
    rig.scene.add_instance({.model = model,
                            .transform = {.position = {1, 0, 0}},
                            .lightmap_scale = {0.5F, 1},
                            .lightmap_offset = {0.5F, 0}});
    rig.scene.set_lighting({.ambient = {0, 0, 0.2F}});
    const Image picture = rig.draw().picture;
    EXPECT_TRUE(near_color(pixel_at(picture, 0.25), encoded({0.4, 0, 0.1})));
    EXPECT_TRUE(near_color(pixel_at(picture, 0.75), encoded({0, 0.4, 0.1})));
}

TEST(DebugViews, EachShowsWhatItNames) {
    Rig rig({.size = {160, 90}});
    rig.scene.add_world(village(6));
    rig.scene.add_light({.position = {6, 2, 6}, .range = 6});
    const Camera camera{.position = {6, 3, -8}, .target = {6, 0, 20}};
    const auto hues = [&](DebugView view) {
        rig.settings().debug_view = view;
        const Image picture = rig.draw(camera).picture;
        std::set<std::array<bool, 3>> seen;
        count_pixels(picture,
                     [&](Rgba color) { return seen.insert({color.r > 70, color.g > 70, color.b > 70}).second; });
        return seen.size() - 1;
    };
    EXPECT_EQ(hues(DebugView::lights), 1);
    EXPECT_EQ(hues(DebugView::cascades), 4);
    EXPECT_GE(hues(DebugView::slices), 6);
    EXPECT_GE(hues(DebugView::lod), 2);
    hues(DebugView::normals);
    EXPECT_TRUE(near_color(pixel_at(rig.view.read_color(), 0.5, 0.95), encoded({0.5, 1, 0.5})));
}

}  // namespace
}  // namespace highvane::test
