// Culling must never lose what can be seen.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

bool is_red(Rgba color) {
    return color.r > 128 && color.g < 64;
}

TEST(Mirroring, EachCopyLooksAsItDoesAloneAsTheyComeIntoView) {
    Rig rig({.size = {192, 128}});
    Mesh wedge = cube();
    for (Vec3& corner : wedge.positions) corner.x += corner.y * 0.4F;
    wedge.normals.clear();
    rig.scene.set_lighting({.sun = Sun{.direction = {-0.3F, -1, -0.6F}, .intensity = 3, .shadow_distance = 30},
                            .ambient = {0.1F, 0.1F, 0.1F}});
    rig.place(cube(), {}, {.position = {0, -2.1, 0}, .scale = {30, 1, 30}});

    // The truth is made of meshes that were mirrored beforehand, with their winding mended.
    const std::array<Vec3, 3> scales{{{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}}};
    const ModelId model = rig.model(wedge);
    double x = 0;
    for (const Vec3& scale : scales) {
        Mesh baked = wedge;
        for (Vec3& corner : baked.positions) corner = {corner.x * scale.x, corner.y * scale.y, corner.z};
        if (scale.x * scale.y < 0) std::ranges::reverse(baked.indices);
        rig.scene.add_instance({.model = model, .transform = {.position = {x, 0, 0}, .scale = scale}, .layers = 2});
        rig.scene.add_instance({.model = rig.model(baked), .transform = {.position = {x, 0, 0}}, .layers = 4});
        x += 5;
    }
    for (const double pan : {-6.0, -1.0, 5.0}) {
        Camera camera{.position = {pan, 4, 9}, .target = {pan, 0, 0}, .layers = 1 | 2};
        const Image copies = rig.draw(camera).picture;
        camera.layers = 1 | 4;
        EXPECT_TRUE(same_picture(copies, rig.reference(camera))) << pan;
    }
}

class Slit : public testing::TestWithParam<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> {};

TEST_P(Slit, ShowsTheCubesBehindItRightUpToTheEdges) {
    const auto [width, height, msaa] = GetParam();
    Rig rig({.size = {width, height}});
    rig.settings().apply(Preset::exact);
    rig.settings().msaa = msaa;
    // One unit is one pixel, and the origin is the bottom right corner.
    const Camera camera{.position = {width / -2.0, height / 2.0, 50},
                        .target = {width / -2.0, height / 2.0, 0},
                        .height = height,
                        .far_plane = 100};
    const ModelId wall = rig.model(quad(), unlit({0, 0, 1, 1}));
    const ModelId small = rig.model(cube(), unlit({1, 0, 0, 1}));
    for (int i = 0; i < 40; ++i) {
        rig.scene.add_instance({small, {.position = {-0.5 - i, 300.0 + i * 4, 0}, .scale = {0.5F, 1, 1}}});
        rig.scene.add_instance({small, {.position = {-300.0 - i * 4, 0.5 + i, 0}, .scale = {1, 0.5F, 1}}});
    }
    const std::array sides{rig.scene.add_instance({wall}), rig.scene.add_instance({wall})};
    constexpr float reach = 2000;
    for (const bool upright : {true, false}) {
        for (const double gap : {30.0, 5.0, 2.0, 1.0, 0.0}) {
            for (std::size_t side = 0; side < 2; ++side) {
                const double offset = gap + (side == 0 ? reach + 1 : -reach - 1);
                rig.scene.set_transform(sides.at(side), {.position = {upright ? -offset : 0, upright ? 0 : offset, 10},
                                                         .scale = {reach, reach, 1}});
            }
            const Shown shown = rig.draw(camera);
            EXPECT_EQ(count_pixels(shown.picture, is_red), gap > 0 ? 4 : 2) << upright << " " << gap;
            EXPECT_LT(shown.pass("opaque").instances_drawn, 30);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Slit,
                         testing::Values(std::tuple(1024, 1024, 1), std::tuple(1023, 767, 1), std::tuple(1921, 1081, 1),
                                         std::tuple(511, 513, 4)));

TEST(Occlusion, KeepsWhatShowsThroughSomeSamplesOfAPixel) {
    Rig rig;
    rig.settings().msaa = 4;
    rig.settings().small_feature_culling = false;
    for (const double side : {-1.0, 1.0})
        rig.place(quad(), unlit({0, 0, 0, 1}), {.position = {0.0273 + side * 2.003, 0, 1}, .scale = {2, 2, 1}});
    rig.place(quad(), unlit({1, 0, 0, 1}), {.scale = {0.1F, 0.1F, 1}});
    rig.draw();
    EXPECT_GT(pixel(rig.draw().picture, 32, 32).r, 100);
}

TEST(Occlusion, TheFirstFrameAfterATurnOrAnEditIsComplete) {
    Rig rig({.size = {128, 96}});
    rig.scene.set_lighting({.ambient = {1, 1, 1}});
    const MeshId mesh = rig.scene.add_mesh(cube());
    const std::array materials{rig.scene.add_material({.base_color = {1, 0, 0, 1}}),
                               rig.scene.add_material({.base_color = {0, 1, 0, 1}, .double_sided = true})};
    for (std::size_t side = 0; side < 2; ++side) {
        const ModelId model = rig.scene.add_model(mesh, materials.at(side));
        for (int i = 0; i < 400; ++i) {
            const int row = i / 20;
            rig.scene.add_instance(
                {model, {.position = {i % 20 * 3 - 30.0, i % 3 * 2.5 - 2, (side == 0 ? 1 : -1) * (10.0 + row * 3)}}});
        }
    }
    const Camera ahead{.position = {}, .target = {0, 0, 1}};
    const Camera behind{.position = {}, .target = {0, 0, -1}};
    for (int frame = 0; frame < 3; ++frame) rig.draw(ahead);
    EXPECT_TRUE(same_picture(rig.draw(behind).picture, rig.reference(behind)));
    rig.scene.set_material(materials[1], {.base_color = {0, 0, 1, 1}, .emissive = {0.5F, 0, 0}, .alpha_cutoff = 0.5F});
    const Image edited = rig.draw(behind).picture;
    EXPECT_TRUE(same_picture(edited, rig.reference(behind)));
    EXPECT_GT(count_pixels(edited, [](Rgba color) { return color.b == 255; }), 1000);
}

TEST(Occlusion, RemovingAWallShowsWhatItHidAtOnce) {
    Rig rig;
    const InstanceId wall = rig.place(quad(), unlit(), {.position = {0, 0, 1}, .scale = {2, 2, 1}});
    rig.place(cube(), unlit({1, 0, 0, 1}), {.scale = {0.2F, 0.2F, 0.2F}});
    rig.draw();
    EXPECT_EQ(rig.draw().pass("opaque").instances_drawn, 1);
    rig.scene.remove(wall);
    EXPECT_TRUE(is_red(pixel_at(rig.draw().picture)));
}

TEST(SmallFeatures, DustThatFormsAVisibleCloudStays) {
    Rig rig({.size = {256, 256}});
    const ModelId speck = rig.model(quad(), unlit({1, 0, 0, 1}));
    for (int i = 0; i < 200 * 200; ++i) {
        const int row = i / 200;
        rig.scene.add_instance(
            {speck, {.position = {i % 200 * 0.001, row * 0.001, 0}, .scale = {0.0005F, 0.0005F, 1}}});
    }
    const Image picture = rig.draw().picture;
    EXPECT_GT(count_pixels(picture, is_red), 600);
    EXPECT_TRUE(alike_pictures(picture, rig.reference()));
}

TEST(SmallFeatures, NothingWiderThanTwoPixelsIsDropped) {
    Rig rig({.size = {64, 1200}});
    const ModelId model = rig.model(quad(), unlit());
    for (int i = 0; i < 100; ++i) {
        const float radius = (i % 2 == 0 ? 2.05F : 0.5F) / 1200;
        rig.scene.add_instance(
            {model, {.position = {i % 7 * 0.01 - 0.03, i * 0.015 - 0.75, 0}, .scale = {radius, radius / 10, radius}}});
    }
    EXPECT_EQ(rig.draw().pass("opaque").instances_drawn, 50);
}

TEST(Chunks, OfOneHugeMeshAreCulledAndReducedSeparately) {
    Rig rig({.size = {320, 180}});
    const auto hills = [](glm::vec2 uv) {
        const glm::vec2 at = (uv - 0.5F) * 400.0F;
        const glm::vec2 wave(std::sin(at.x / 9), std::sin(at.y / 7));
        return SheetPoint{{at.x, 2 * (wave.x + wave.y), at.y},
                          {-2 * std::cos(at.x / 9) / 9, 1, -2 * std::cos(at.y / 7) / 7}};
    };
    rig.place(sheet(256, hills));
    rig.scene.set_lighting(
        {.sun = Sun{.direction = {1, -1, 0}, .intensity = 3, .shadows = false}, .background = {1, 0, 1}});
    const Camera camera{.position = {0, 30, 0}, .target = {40, 0, 10}};
    const Image reference = rig.reference(camera);
    const Shown reduced = rig.draw(camera);
    rig.settings().lod = false;
    const Shown full = rig.draw(camera);
    EXPECT_LT(full.pass("opaque").triangles, 256 * 256);
    EXPECT_LT(reduced.pass("opaque").triangles, full.pass("opaque").triangles);
    EXPECT_TRUE(same_picture(full.picture, reference));
    EXPECT_TRUE(alike_pictures(reduced.picture, reference));
    for (std::uint32_t i = 320 * 60; i < 320 * 180; ++i) {
        const Rgba color = pixel(reduced.picture, i % 320, i / 320);
        ASSERT_EQ(color.r, color.g) << "a crack at pixel " << i;
    }
}

TEST(Levels, KeepTheNormalsOfABumpOffThePlateAroundIt) {
    Rig rig({.size = {128, 128}});
    // Rings around a pole, the last of which is drawn out into the long slivers of a flat plate.
    const auto boss = [](glm::vec2 uv) {
        const glm::vec2 around(std::sin(uv.x < 1 ? uv.x * 6.2831853F : 0), -std::cos(uv.x < 1 ? uv.x * 6.2831853F : 0));
        if (uv.y > 0.95F) return SheetPoint{{around * (uv.y < 1 ? 0.101F : 1.0F), 0}, {around * 0.01F, 1}};
        const glm::vec3 normal(around * std::sin(uv.y * 1.6F), std::cos(uv.y * 1.6F));
        return SheetPoint{normal * 0.1F, normal};
    };
    rig.place(sheet(32, boss), {.double_sided = true});
    rig.settings().debug_view = DebugView::normals;
    const Shown shown = rig.draw();
    EXPECT_LT(shown.pass("opaque").triangles, 32 * 32);
    EXPECT_TRUE(alike_pictures(shown.picture, rig.reference()));
}

TEST(Levels, AreChosenMoreFinelyWhenTinyThingsFillThePicture) {
    Rig rig({.size = {160, 160}});
    rig.scene.set_lighting(
        {.sun = Sun{.direction = {1, -1, -1}, .intensity = 4, .shadows = false}, .background = {0, 0.4F, 0}});
    const ModelId model = rig.model(ball(12));
    std::vector<InstanceId> ids;
    for (int i = 0; i < 40 * 40; ++i) {
        const int row = i / 40;
        const Vec3 tint{static_cast<float>(i % 2), 0.2F, static_cast<float>(i % 3) / 2};
        ids.push_back(rig.scene.add_instance(
            {model, {{i % 40 * 0.0513 - 1, row * 0.0517 - 1, 0}, {}, {0.022F, 0.022F, 0.022F}}, tint}));
    }
    const Image reference = rig.reference();
    const Shown crowded = rig.draw();
    EXPECT_TRUE(alike_pictures(crowded.picture, reference));
    rig.scene.set_visible(std::span(ids).subspan(10), false);
    EXPECT_LT(rig.draw().pass("opaque").triangles / 10 * 2,
              crowded.pass("opaque").triangles / crowded.pass("opaque").instances_drawn);
}

TEST(Layers, ACameraDrawsOnlyWhatSharesABitWithIt) {
    Rig rig;
    rig.scene.add_instance({.model = rig.model(quad(), unlit({1, 0, 0, 1})), .layers = 0b110});
    Camera camera = facing;
    camera.layers = 0b001;
    EXPECT_FALSE(is_red(pixel_at(rig.draw(camera).picture)));
    camera.layers = 0b101;
    EXPECT_TRUE(is_red(pixel_at(rig.draw(camera).picture)));
}

}  // namespace
}  // namespace highvane::test
