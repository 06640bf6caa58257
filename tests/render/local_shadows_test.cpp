// The shadows of point and spot lights, and what instances say about shadows.
#include "assets/packing/proxies.h"
#include "render/support/rig.h"

#include <set>

namespace highvane::test {
namespace {

/// Sees the floor from -10 to 10, with +X to the right and +Z down.
const Camera overhead{.position = {0, 40, 0}, .target = {}, .height = 20};

struct Yard : Rig {
    ModelId block = model(cube(), {.specular = 0});

    Yard() : Rig({.size = {160, 160}}) {
        settings().shadow_size = 1024;
        scene.add_instance({.model = model(quad(), {.specular = 0}),
                            .transform = {{}, Quaternion::about({1, 0, 0}, -90), {200, 200, 1}}});
    }

    static glm::dvec3 light_at(const Image& picture, double x, double z) {
        const Rgba color = pixel_at(picture, x / 20 + 0.5, z / 20 + 0.5);
        return {decoded(color.r), decoded(color.g), decoded(color.b)};
    }
};

TEST(LocalShadows, TwoLampsAndAPillarGiveTwoShadowsThatEachLacksOnlyItsOwnLight) {
    Yard yard;
    yard.scene.add_light({.position = {-4, 3, 0}, .color = {1, 0, 0}, .intensity = 60, .shadows = true});
    yard.scene.add_light({.position = {0, 3, -4}, .color = {0, 1, 0}, .intensity = 60, .shadows = true});
    yard.scene.set_lighting({.ambient = {0, 0, 0.3F}});
    const Image open = yard.draw(overhead).picture;
    yard.scene.add_instance({yard.block, {.position = {0, 2, 0}, .scale = {0.5F, 2, 0.5F}}});
    const Shown shown = yard.draw(overhead);
    EXPECT_EQ(shown.statistics.counters.shadow_lights, 2);
    EXPECT_EQ(Yard::light_at(shown.picture, 4, 0), Yard::light_at(open, 4, 0) * glm::dvec3(0, 1, 1));
    EXPECT_EQ(Yard::light_at(shown.picture, 0, 4), Yard::light_at(open, 0, 4) * glm::dvec3(1, 0, 1));
    EXPECT_EQ(Yard::light_at(shown.picture, 4, 4), Yard::light_at(open, 4, 4));
    // It widens with the distance from its lamp.
    EXPECT_GT(Yard::light_at(shown.picture, 1.5, 1.2).r, 0);
    EXPECT_EQ(Yard::light_at(shown.picture, 9, 1.2).r, 0);
}

TEST(LocalShadows, FallInEveryDirectionAndLeaveOpenWallsClean) {
    Rig rig({.size = {96, 96}});
    Mesh room = cube();
    std::ranges::reverse(room.indices);
    room.normals.clear();
    rig.place(room, {.specular = 0}, {.scale = {6, 5, 4}});
    const LightId lamp = rig.scene.add_light({});
    const InstanceId blocker = rig.scene.add_instance(
        {.model = rig.model(ball(8)), .mobility = Mobility::moving, .casts_shadow = Casting::only});
    for (const LightKind kind : {LightKind::point, LightKind::ambient, LightKind::spot}) {
        for (const Vec3 way :
             std::vector<Vec3>{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 1, 1}}) {
            Light light{.kind = kind, .direction = way, .intensity = 40, .outer_angle = way.y == 0 ? 30.0F : 80.0F};
            const Camera camera{.position = {}, .target = {way.x, way.y, way.z}, .fov = 110};
            rig.scene.set_transform(blocker, {.position = {900, 0, 0}});
            rig.scene.set_light(lamp, light);
            const Image unshadowed = rig.draw(camera).picture;
            light.shadows = true;
            rig.scene.set_light(lamp, light);
            EXPECT_TRUE(alike_pictures(rig.draw(camera).picture, unshadowed));
            rig.scene.set_transform(blocker, {.position = {way.x, way.y, way.z}, .scale = {0.2F, 0.2F, 0.2F}});
            EXPECT_GT(pixel_at(unshadowed).r, 60);
            EXPECT_EQ(pixel_at(rig.draw(camera).picture).r, 0);
        }
    }
}

/// Lit ground stays clean, and the shadow begins within a tenth of the caster's width of its foot.
TEST(Shadows, HaveNoAcneAndStayAttachedOnASmallPropAsOnALongWall) {
    for (const float size : {0.1F, 100.0F}) {
        for (const bool sun : {true, false}) {
            Yard yard;
            yard.scene.add_instance(
                {yard.block, {.position = {-size / 2, size / 2, 0}, .scale = {size / 2, size / 2, size / 2}}});
            const auto light = [&](bool shadows) {
                for (const LightId id : yard.scene.lights()) yard.scene.remove(id);
                if (sun)
                    return yard.scene.set_lighting({.sun = Sun{.direction = {1, -1, 0},
                                                               .intensity = 2,
                                                               .shadows = shadows,
                                                               .shadow_distance = std::max(size * 4, 100.0F)}});
                yard.scene.add_light({.position = {-5 * size, 5 * size, 0},
                                      .intensity = 120 * size * size,
                                      .range = 40 * size,
                                      .shadows = shadows});
            };
            const Camera camera{.position = {size * 0.9, size * 2, 0}, .target = {size * 0.9, 0, 0}};
            light(false);
            const Image open = yard.draw(camera).picture;
            light(true);
            const Image shaded = yard.draw(camera).picture;
            const auto share_at = [](double x) { return 0.5 + (x - 0.9) / (4 * std::tan(glm::radians(30.0))); };
            EXPECT_LT(pixel_at(shaded, share_at(0.1)).r, 20) << size << " " << sun;
            for (std::uint32_t x = 140; x < 160; ++x)
                EXPECT_TRUE(near_color(pixel(shaded, x, x - 100), pixel(open, x, x - 100))) << size << " " << sun;
        }
    }
}

TEST(LocalShadows, AreKeptUntilSomethingInRangeChanges) {
    Yard yard;
    View uncached = yard.renderer.create_view({.size = {160, 160}});
    const auto casters_drawn = [&](double time = 0) {
        yard.settings().shadow_cache = false;
        yard.renderer.render(yard.scene, uncached, overhead, time);
        yard.settings().shadow_cache = true;
        const Shown shown = yard.draw(overhead, time);
        EXPECT_TRUE(same_picture(shown.picture, uncached.read_color()));
        return shown.pass("local_shadows").instances_drawn;
    };
    Light spot{.kind = LightKind::spot,
               .position = {-6, 8, 0},
               .direction = {1, -1.3F, 0},
               .intensity = 200,
               .range = 20,
               .shadows = true};
    const LightId lamp = yard.scene.add_light(spot);
    Mesh bending = cube();
    for (const Vec3& corner : bending.positions) bending.influences.push_back({corner.y > 0 ? 1U : 0U, 1});
    const ModelId model = yard.scene.add_model(ModelData{.meshes = {bending},
                                                         .materials = {{}},
                                                         .parts = {{.rigging = {.skin = 0}}},
                                                         .skeleton = Skeleton{{{}, {}}},
                                                         .skins = {{{0}, {1}}}});
    Pose pose{yard.scene.model(model).skeleton};
    const PoseId bent = yard.scene.add_pose(pose);
    const InstanceId figure = yard.scene.add_instance(
        {.model = model, .transform = {.position = {0, 1.1, 0}}, .mobility = Mobility::moving, .pose = bent});
    const InstanceId far_off = yard.scene.add_instance(
        {.model = yard.block, .transform = {.position = {90, 0, 0}}, .mobility = Mobility::moving});
    EXPECT_GT(casters_drawn(), 0);
    yard.scene.set_transform(far_off, {.position = {95, 0, 0}});
    spot.intensity = 150;
    yard.scene.set_light(lamp, spot);
    EXPECT_EQ(casters_drawn(), 0);

    InstanceId crate;
    pose.joints = {{}, {.translation = {0, 1, 2}}};
    spot.position.z = 1;
    for (const auto& edit : std::vector<std::function<void()>>{
             [&] { yard.scene.set_visible(figure, false); }, [&] { yard.scene.set_visible(figure, true); },
             [&] { yard.scene.set_pose(bent, pose); },
             [&] { yard.scene.set_transform(figure, {.position = {1, 1.1, -2}}); }, [&] { yard.scene.remove(figure); },
             [&] { crate = yard.scene.add_instance({yard.block, {.position = {0, 2, 0}}}); },
             [&] { yard.scene.set_light(lamp, spot); }, [&] { yard.scene.remove(crate); }}) {
        edit();
        EXPECT_GT(casters_drawn(), 0);
        EXPECT_EQ(casters_drawn(), 0);
    }
}

TEST(LocalShadows, GoToTheMostImportantLightsAndFadeInsteadOfPopping) {
    Yard yard;
    yard.settings().local_shadows = 1;
    yard.scene.set_lighting({.auto_shadows = true});
    for (const double x : {-6.0, 6.0}) {
        yard.scene.add_light({.position = {x, 3, -2}, .intensity = 60, .range = 7});
        yard.scene.add_instance({yard.block, {.position = {x, 1.5, 0}, .scale = {0.5F, 0.1F, 0.3F}}});
    }
    std::vector<double> left;
    for (int step = -16; step <= 16; ++step) {
        const double x = step / 16.0;
        const Shown shown = yard.draw({.position = {x, 40, 0}, .target = {x, 0, 0}, .height = 20});
        EXPECT_EQ(shown.statistics.counters.shadow_lights, 1);
        left.push_back(Yard::light_at(shown.picture, -6 - x, 2).r);
    }
    EXPECT_EQ(left.front(), 0);
    EXPECT_GT(left.back(), 0.2);
    for (std::size_t i = 1; i < left.size(); ++i) EXPECT_LT(std::abs(left[i] - left[i - 1]), left.back() / 4) << i;
}

TEST(LocalShadows, SixteenCastAtOnce) {
    Yard yard;
    yard.settings().local_shadows = 16;
    yard.settings().shadow_size = 256;
    const auto spot = [](int i) { return glm::dvec2(i % 4, i >> 2) * 5.0 - 7.5; };
    for (int i = 0; i < 16; ++i) {
        yard.scene.add_light(
            {.position = {spot(i).x - 1, 2, spot(i).y}, .intensity = 20, .range = 3.2F, .shadows = true});
        yard.scene.add_instance(
            {yard.block, {.position = {spot(i).x - 0.5, 1, spot(i).y}, .scale = {0.2F, 0.05F, 0.2F}}});
    }
    const Image picture = yard.draw(overhead).picture;
    for (int i = 0; i < 16; ++i) {
        EXPECT_EQ(Yard::light_at(picture, spot(i).x + 0.1, spot(i).y).r, 0) << i;
        EXPECT_GT(Yard::light_at(picture, spot(i).x - 1.5, spot(i).y).r, 0.5) << i;
    }
}

TEST(ShadowOnlyLights, DarkenBakedLightWithJustThePlayersShadow) {
    Yard yard;
    yard.scene.set_lighting({.ambient = {0.6F, 0.6F, 0.6F}});
    yard.scene.add_instance({.model = yard.block, .transform = {.position = {-3, 3, 0}}, .casts_shadow = Casting::off});
    yard.scene.add_instance({.model = yard.block, .transform = {.position = {3, 3, 0}}, .mobility = Mobility::moving});
    yard.scene.add_light({.position = {0, 6, 0}, .intensity = 100, .range = 100, .shadow_only = true});
    const Image picture = yard.draw(overhead).picture;
    EXPECT_NEAR(Yard::light_at(picture, 0, 0).r, 0.6, 0.01);
    EXPECT_NEAR(Yard::light_at(picture, -6, 0).r, 0.6, 0.01);
    EXPECT_NEAR(Yard::light_at(picture, 6, 0).r, 0.6 - 100 / 72.0 * std::sqrt(0.5) / 3.14159, 0.015);
}

TEST(Instances, CanCastNoShadowReceiveNoneOrOnlyCast) {
    Yard yard;
    yard.scene.set_lighting({.sun = Sun{.direction = {0, -1, 1}, .intensity = 2}});
    yard.scene.add_instance(
        {.model = yard.block, .transform = {.position = {-6, 4, -4}}, .casts_shadow = Casting::off});
    yard.scene.add_instance(
        {.model = yard.block, .transform = {.position = {0, 4, -4}}, .tint = {0, 0, 1}, .casts_shadow = Casting::only});
    yard.scene.add_instance({yard.block, {.position = {6, 4, -4}}});
    yard.scene.add_instance(
        {.model = yard.block, .transform = {.position = {6, 0, 0}, .scale = {1, 0.1F, 1}}, .receives_shadow = false});
    const Image picture = yard.draw(overhead).picture;
    const double lit = Yard::light_at(picture, 0, 8).r;
    EXPECT_EQ(Yard::light_at(picture, -6, 0).r, lit);
    EXPECT_EQ(Yard::light_at(picture, 0, 0).r, 0);
    EXPECT_EQ(Yard::light_at(picture, 0, -4).r, lit);
    EXPECT_EQ(Yard::light_at(picture, 6, 0).r, lit);
}

TEST(ShadowProxies, HoldExactlyTheSourcesTrianglesOnFewerVertices) {
    Mesh mesh = cube();
    const std::vector<std::uint32_t> source = mesh.indices;
    const std::uint32_t proxies = assets::append_proxy_indices(mesh);
    ASSERT_EQ(proxies, source.size());
    for (std::size_t corner = 0; corner < source.size(); ++corner) {
        EXPECT_EQ(mesh.indices[corner], source[corner]);
        EXPECT_EQ(mesh.positions[mesh.indices[proxies + corner]], mesh.positions[source[corner]]);
        const std::size_t opposite = corner / 3 * 3 + (3 - corner % 3) % 3;
        EXPECT_EQ(mesh.indices[2 * proxies + corner], mesh.indices[proxies + opposite]);
    }
    EXPECT_EQ(std::set(mesh.indices.begin() + proxies, mesh.indices.end()).size(), 8);
}

TEST(ShadowProxies, TakeOneCallForOneSidedCastersAndOneForTwoSidedOnes) {
    Yard yard;
    yard.scene.set_lighting({.sun = Sun{.direction = {1, -1, 1}, .intensity = 2}});
    yard.settings().cascades = 1;
    yard.place(cube(), {.double_sided = true}, {.position = {-4, 2, 0}});
    yard.place(ball(), {.emissive = {0, 0, 1}, .double_sided = true}, {.position = {4, 2, 0}, .scale = {-1, 1, 1}});
    // Mirrored sheets, of which only those that face the sun cast.
    for (const bool dynamic : {false, true}) {
        for (const float tilt : {-90.0F, 90.0F}) {
            Mesh sheet = quad();
            sheet.dynamic = dynamic;
            yard.place(sheet, {},
                       {{tilt / 30, 2, dynamic ? 5.0 : -7.0}, Quaternion::about({1, 0, 0}, tilt), {-1, 1, 1}});
        }
    }
    yard.settings().apply(Preset::exact);
    yard.settings().shadow_cache = false;
    yard.draw(overhead);
    const Shown with = yard.draw(overhead);
    yard.settings().shadow_proxies = false;
    const Shown without = yard.draw(overhead);
    EXPECT_EQ(with.pass("sun_shadows").draw_calls, 2);
    EXPECT_EQ(without.pass("sun_shadows").draw_calls, 4);
    EXPECT_EQ(Yard::light_at(with.picture, -0.5, -4.5).r, 0);
    EXPECT_GT(Yard::light_at(with.picture, 5.5, -4.5).r, 0);
    EXPECT_EQ(with.pass("sun_shadows").triangles, without.pass("sun_shadows").triangles);
    EXPECT_TRUE(with.picture == without.picture);
    EXPECT_TRUE(same_picture(with.picture, yard.reference(overhead)));
}

}  // namespace
}  // namespace highvane::test
