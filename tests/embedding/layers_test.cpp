// The background and the foreground.
#include "embedding/support/bending_ball.h"
#include "embedding/support/colors.h"

namespace highvane::test {
namespace {

const Camera ahead{.position = {0, 0, 0}, .target = {0, 0, -1}};

InstanceId put(Rig& rig, DrawLayer layer, Material material, const Transform& transform, Mesh mesh = quad()) {
    return rig.scene.add_instance(
        {.model = rig.model(std::move(mesh), std::move(material)), .transform = transform, .draw_layer = layer});
}

Camera moved(Camera camera, Position by) {
    for (Position* point : {&camera.position, &camera.target})
        *point = {point->x + by.x, point->y + by.y, point->z + by.z};
    return camera;
}

TEST(Background, StaysAroundTheCameraUnfoggedAndBehindTheWorldAtAnySize) {
    for (const float size : {0.05F, 1.0F, 1e7F}) {
        SCOPED_TRACE(size);
        Rig rig;
        rig.scene.set_lighting({.background = {0, 0, 1}, .fog = Fog{{1, 1, 1}, 0, 0.01F}});
        put(rig, DrawLayer::background, glowing(red), {.position = {0, 0, -2 * size}, .scale = {size, size, size}});
        put(rig, DrawLayer::background, glowing(green), {.position = {0, 0, -3 * size}, .scale = {9 * size, size, 1}});
        Camera camera = ahead;
        camera.fov = 90;
        const Image first = rig.draw(camera).picture;
        EXPECT_EQ(count_of(first, red), 32 * 32);
        EXPECT_EQ(pixel(first, 2, 32), green);
        EXPECT_EQ(pixel(first, 2, 2), blue);
        EXPECT_TRUE(std::isinf(rig.view.read_depth().at(32 * 64 + 32)));
        EXPECT_TRUE(rig.draw(moved(camera, {5e6, -300, 40})).picture == first);
        EXPECT_EQ(count_of(rig.draw({.target = {0, 0, 1}}).picture, blue), 64 * 64);

        rig.place(quad(), unlit(), {.position = {0, 0, -9900}, .scale = {999, 999, 1}});
        EXPECT_EQ(pixel_at(rig.draw(camera).picture), white);
    }
}

TEST(Background, BlendsOverItselfAndUnderTheWorldsBlendedSurfaces) {
    Rig rig;
    Material haze = unlit({0, 1, 0, 0.5F});
    haze.blend = Blend::alpha;
    put(rig, DrawLayer::background, haze, {.position = {0, 0, -1}});
    put(rig, DrawLayer::background, glowing(red), {.position = {0, 0, -2}});
    haze.base_color = {0, 0, 1, 0.5F};
    rig.place(quad(), haze, {.position = {0, 0, -9}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw(ahead).picture), encoded({0.25, 0.25, 0.5})));
    EXPECT_TRUE(near_color(pixel_at(rig.draw({.height = 1}).picture), encoded({0.25, 0.25, 0.5})));
}

TEST(Foreground, FollowsTheCameraWithItsOwnLensAndDepth) {
    Rig rig;
    put(rig, DrawLayer::foreground, glowing(red), {.position = {0, 0, -2}});
    put(rig, DrawLayer::foreground, glowing(green), {.position = {0, 0, -3}, .scale = {9, 1, 1}});
    put(rig, DrawLayer::foreground, glowing(white), {.position = {0, 0.015, -0.02}, .scale = {0.001F, 0.001F, 1}});
    rig.place(quad(), glowing(blue), {.position = {0, 0, -0.5}});
    Camera camera{.fov = 20, .foreground_fov = 90};
    const Image first = rig.draw(camera).picture;
    EXPECT_EQ(count_of(first, red), 32 * 32);
    EXPECT_EQ(pixel(first, 2, 32), green);
    EXPECT_EQ(pixel(first, 32, 8), white);
    EXPECT_EQ(pixel(first, 2, 2), blue);
    EXPECT_NEAR(rig.view.read_depth().at(32 * 64 + 32), 0.5, 1e-4);

    camera.position = {7e6, 80, -3};
    camera.target = {7e6 + 4, 77, 2};
    const Image elsewhere = rig.draw(camera).picture;
    for (const Rgba color : {red, green}) EXPECT_EQ(count_of(elsewhere, color), count_of(first, color));
    EXPECT_EQ(count_of(rig.draw({.fov = 50}).picture, red), 64 * 64);
}

TEST(Foreground, IsLitAndShadowedWhereTheCameraStands) {
    Rig rig;
    const Material matte{.specular = 0};
    put(rig, DrawLayer::foreground, matte, {.position = {0, 0, -0.5}, .scale = {0.2F, 0.2F, 1}});
    rig.scene.set_lighting({.sun = Sun{.direction = {0, 0, -1}, .intensity = glm::pi<float>() / 2}});
    rig.place(cube(), {}, {.position = {20, 0, 6}, .scale = {3, 3, 1}});
    rig.scene.add_light({.position = {20, 50, 0.5}, .color = {1, 0, 0}, .intensity = 1, .range = 10});
    const auto shade = [&](Position at) {
        Camera camera = moved(ahead, at);
        camera.fov = 10;
        camera.foreground_fov = 70;
        const Image picture = rig.draw(camera).picture;
        EXPECT_TRUE(same_picture(picture, rig.reference(camera)));
        EXPECT_TRUE(near_color(pixel(picture, 16, 32), pixel_at(picture), 8));
        return pixel_at(picture);
    };
    EXPECT_TRUE(near_color(shade({}), encoded({0.5, 0.5, 0.5})));
    EXPECT_EQ(shade({20, 0, 0}), black);
    EXPECT_TRUE(near_color(shade({20, 50, 0}), encoded({0.5 + 1 / glm::pi<double>(), 0.5, 0.5})));
    EXPECT_EQ(pixel_at(rig.draw({.target = {0, 0, 1}}).picture), black);
}

TEST(Foreground, HidesNothingFromCullingAndCastsNoShadow) {
    Rig rig({.size = {128, 72}});
    const World world = village(5);
    rig.scene.add_world(world);
    const Camera camera = world.cameras.back().at(0);
    const auto settled = [&] {
        for (int frame = 0; frame < 3; ++frame) rig.draw(camera);
        return rig.draw(camera);
    };
    const InstanceId hand = put(rig, DrawLayer::foreground, {}, {.position = {0, 0, 60}, .scale = {9, 9, 9}}, cube());
    const Shown open = settled();
    rig.scene.set_transform(hand, {.position = {0, 0, -30}, .scale = {90, 90, 1}});
    const Shown covered = settled();
    EXPECT_FALSE(alike_pictures(covered.picture, open.picture));
    EXPECT_GT(open.pass("opaque").instances_drawn, 20);
    EXPECT_EQ(covered.pass("opaque").instances_drawn, open.pass("opaque").instances_drawn);

    Rig floor;
    floor.scene.set_lighting({.sun = Sun{.direction = {1, 0, -1}, .intensity = 3}});
    floor.place(quad(), {}, {.position = {0, 0, -3}, .scale = {9, 9, 1}});
    const Image lit = floor.draw(ahead).picture;
    for (const DrawLayer layer : {DrawLayer::foreground, DrawLayer::background})
        put(floor, layer, {}, {.position = {-3, 0, 0}, .scale = {0.5F, 0.5F, 0.5F}}, cube());
    EXPECT_TRUE(same_picture(floor.draw(ahead).picture, lit));
    put(floor, DrawLayer::world, {}, {.position = {-3, 0, 0}, .scale = {0.5F, 0.5F, 0.5F}}, cube());
    EXPECT_EQ(pixel_at(floor.draw(ahead).picture), black);
}

TEST(Foreground, CarriesItsChildrenAndLightsThroughTheWorldForEachView) {
    Rig rig;
    rig.place(quad(), {.specular = 0}, {.position = {0, 0, -2}, .scale = {99, 99, 1}});
    const InstanceId hand = rig.scene.add_instance({.draw_layer = DrawLayer::foreground});
    rig.scene.add_instance({.model = rig.model(quad(), glowing(green)),
                            .transform = {.position = {0.4, -0.4, -1}, .scale = {0.1F, 0.1F, 1}},
                            .parent = hand});
    rig.scene.add_light({.kind = LightKind::spot, .intensity = 6, .outer_angle = 15, .shadows = true, .parent = hand});
    const Image first = rig.draw(ahead).picture;
    EXPECT_GT(pixel_at(first).r, 150);
    EXPECT_EQ(pixel(first, 2, 2), black);
    EXPECT_EQ(pixel(first, 54, 54), green);

    View other = rig.renderer.create_view({.size = rig.view.size()});
    rig.renderer.render(rig.scene, other, moved(ahead, {40, 30, 0}));
    rig.renderer.render(rig.scene, rig.view, moved(ahead, {-40, 0, 0}));
    EXPECT_TRUE(same_picture(other.read_color(), first));
    EXPECT_TRUE(same_picture(rig.view.read_color(), first));
}

TEST(DrawLayers, PoseAndMirrorAModelAsTheWorldDoes) {
    Rig rig;
    rig.settings().apply(Preset::exact);
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, -2}, .intensity = 3, .shadows = false}});
    const ModelId model = rig.scene.add_model(bending_ball());
    const PoseId pose = rig.scene.add_pose({rig.scene.model(model).skeleton, {{rig.scene.model(model).clips[0]}}});
    const auto seen = [&](DrawLayer layer, double away, double time, float handedness) {
        const Position eye = layer == DrawLayer::world ? Position{away, 0, 0} : Position{};
        const Vec3 scale{layer == DrawLayer::foreground ? handedness : 1, 1, 1};
        const InstanceId id = rig.scene.add_instance(
            {.model = model, .transform = {{eye.x, -1, -6}, {}, scale}, .pose = pose, .draw_layer = layer});
        // From the other hand first, so that the change is in a frame that edits nothing.
        for (const float sign : {-handedness, handedness})
            rig.draw({.view = Transform{{-away * sign, 0, 0}, {}, {sign, 1, 1}}.matrix()}, time);
        rig.scene.remove(id);
        return rig.view.read_color();
    };
    for (const auto& [time, handedness] : {std::pair(0.5, 1.0F), {1.5, -1.0F}}) {
        const Image expected = seen(DrawLayer::world, 900, time, handedness);
        EXPECT_LT(count_of(expected, black), 64 * 64 - 300);
        for (const DrawLayer layer : {DrawLayer::background, DrawLayer::foreground})
            EXPECT_TRUE(same_picture(seen(layer, 900, time, handedness), expected)) << time;
    }
}

/// With a sky, a held tool, a pane of glass and a lamp.
World layered_village() {
    World world = village(4);
    const auto add = [&](std::size_t model, DrawLayer layer, const Transform& transform, float opacity = 1) {
        world.instances.push_back({model, {.transform = transform, .opacity = opacity, .draw_layer = layer}});
    };
    add(2, DrawLayer::background, {.position = {1, 0.3, 3}, .scale = {0.7F, 0.7F, 0.7F}});
    add(1, DrawLayer::foreground, {{0.25, -0.15, -0.5}, Quaternion::about({1, 1, 0}, 30), {0.05F, 0.05F, 0.2F}});
    add(2, DrawLayer::foreground, {.position = {-0.2, -0.1, -0.4}, .scale = {0.1F, 0.1F, 0.1F}}, 0.5F);
    world.lights.push_back({{.position = {0, 4, 0}, .intensity = 3}, world.instances.size() - 1});
    return world;
}

TEST(DrawLayers, KeepThePresetsPromises) {
    Rig rig({.size = {160, 90}});
    const World world = layered_village();
    rig.scene.add_world(world);
    rig.settings().apply(Preset::exact);
    for (const std::uint32_t msaa : {1U, 4U}) {
        rig.settings().msaa = msaa;
        rig.settings().depth_prepass = msaa == 1 ? DepthPrepass::on : DepthPrepass::off;
        for (const double time : {0.0, 0.1}) {
            Camera camera = world.cameras.front().at(time);
            camera.foreground_fov = 75;
            const Shown shown = rig.draw(camera);
            EXPECT_TRUE(same_picture(shown.picture, rig.reference(camera)));
            EXPECT_EQ(shown.pass("background").instances_drawn, 1);
            EXPECT_EQ(shown.pass("foreground").instances_drawn, 2);
        }
    }
}

TEST(DrawLayers, LookAlikeWhenZIsUpInCentimetres) {
    Rig metres({.size = {160, 90}});
    Rig centimetres({.size = {160, 90}}, {UpAxis::z, 100});
    for (Rig* rig : {&metres, &centimetres}) rig->scene.add_world(layered_village());
    EXPECT_TRUE(alike_pictures(centimetres.draw({.position = {600, 600, 170}, .target = {700, -2000, 170}}).picture,
                               metres.draw({.position = {6, 1.7, -6}, .target = {7, 1.7, 20}}).picture));
}

TEST(DrawLayers, NeedNoPipelineAfterPrepareAndCanChange) {
    Rig rig;
    const InstanceId id = put(rig, DrawLayer::foreground, glowing(red), {.position = {0, 0, -4}});
    put(rig, DrawLayer::background, {}, {.position = {0, 0, 4}}, cube());
    rig.renderer.prepare(rig.scene, rig.view);
    const Camera turned{.target = {0, 0, 1}};
    const Shown shown = rig.draw(turned);
    EXPECT_EQ(shown.statistics.counters.pipelines_built, 0);
    EXPECT_EQ(pixel_at(shown.picture), red);
    EXPECT_FALSE(rig.scene.bounds());

    Instance instance = rig.scene.instance(id);
    instance.draw_layer = DrawLayer::world;
    rig.scene.set_instance(id, instance);
    EXPECT_EQ(pixel_at(rig.draw(turned).picture), black);
    EXPECT_EQ(pixel_at(rig.draw(ahead).picture), red);
    EXPECT_THAT([&] { rig.draw({.foreground_fov = 0}); }, refused("foreground_fov"));
}

}  // namespace
}  // namespace highvane::test
