// Surfaces whose order matters: blended ones, decals, priorities, lines and points.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

Material veil(Vec4 color, Blend blend = Blend::alpha) {
    return {.shading = Shading::unlit, .base_color = color, .blend = blend};
}

TEST(Blending, EachModeMixesAsItsNameSays) {
    Rig rig;
    rig.scene.set_lighting({.background = {0.4F, 0.4F, 0.4F}});
    const auto shown = [&](Blend blend) {
        const InstanceId id = rig.place(quad(), veil({1, 0.5F, 0, 0.5F}, blend));
        const Rgba color = pixel_at(rig.draw().picture);
        rig.scene.remove(id);
        return color;
    };
    EXPECT_TRUE(near_color(shown(Blend::none), encoded({1, 0.5, 0})));
    EXPECT_TRUE(near_color(shown(Blend::alpha), encoded({0.7, 0.45, 0.2})));
    EXPECT_TRUE(near_color(shown(Blend::additive), encoded({0.9, 0.65, 0.4})));
    EXPECT_TRUE(near_color(shown(Blend::multiply), encoded({0.4, 0.3, 0.2})));
}

TEST(Blending, FogFadesAdditiveAndMultiplyingSurfacesToNothing) {
    Rig rig;
    rig.scene.set_lighting({.background = {0.4F, 0.4F, 0.4F}, .fog = Fog{{1, 0, 1}, 0, 1}});
    rig.place(quad(), veil({1, 1, 0, 1}, Blend::additive));
    rig.place(quad(), veil({0, 1, 0, 1}, Blend::multiply), {.position = {0, 0, 1}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.4, 0.4, 0.4})));
}

TEST(Blending, GoesFarToNearAcrossMeshesAndMaterialsFromEitherSide) {
    Rig rig;
    const std::array<glm::dvec3, 3> colors{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (const int layer : {1, 2, 0}) {
        const glm::vec3 color = colors.at(layer);
        Material material = veil({color.r, color.g, color.b, 0.5F});
        material.double_sided = true;
        if (layer == 1) material.alpha_cutoff = 0.1F;
        rig.place(quad(), material, {.position = {0, 0, static_cast<double>(layer)}, .scale = {1 + color.r, 1, 1}});
    }
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.125, 0.25, 0.5})));
    EXPECT_TRUE(
        near_color(pixel_at(rig.draw({.position = {0, 0, -4}, .target = {}}).picture), encoded({0.5, 0.25, 0.125})));
}

TEST(Blending, StillBatchesWhereTheOrderAllows) {
    Rig rig;
    const MeshId mesh = rig.scene.add_mesh(quad());
    for (int i = 0; i < 40; ++i) {
        const MaterialId material = rig.scene.add_material(
            veil({static_cast<float>(i) / 40, 0.5F, 0, 0.1F}, i % 2 == 0 ? Blend::alpha : Blend::additive));
        rig.scene.add_instance({rig.scene.add_model(mesh, material), {.position = {i * 0.01, 0, i * 7 % 40 * -0.1}}});
    }
    const Shown shown = rig.draw();
    EXPECT_EQ(shown.pass("ordered").instances_drawn, 40);
    EXPECT_EQ(shown.pass("ordered").indirect_commands, 1);
    EXPECT_TRUE(same_picture(shown.picture, rig.reference()));
}

TEST(Blending, IsHiddenByOpaqueSurfacesAndHidesNothingUnlessItWritesDepth) {
    Rig rig;
    rig.place(quad(), unlit({0, 0, 1, 1}), {.position = {-1, 0, 3}});
    Material front = veil({1, 0, 0, 0.5F});
    front.priority = -1;
    const InstanceId first = rig.place(quad(), front, {.position = {0, 0, 2}});
    rig.place(quad(), veil({0, 1, 0, 0.5F}));
    Image picture = rig.draw().picture;
    EXPECT_TRUE(near_color(pixel_at(picture, 0.25), encoded({0, 0, 1})));
    EXPECT_TRUE(near_color(pixel_at(picture, 0.75), encoded({0.25, 0.5, 0})));

    rig.scene.remove(first);
    front.depth_write = true;
    rig.place(quad(), front, {.position = {0, 0, 2}});
    picture = rig.draw().picture;
    EXPECT_TRUE(near_color(pixel_at(picture, 0.75), encoded({0.5, 0, 0})));
}

TEST(Blending, AnInstancesOpacityFadesAnOpaqueMaterialWhateverItsAlpha) {
    Rig rig;
    rig.place(quad(), unlit({0, 1, 0, 1}));
    rig.scene.add_instance(
        {.model = rig.model(quad(), unlit({1, 0, 0, 0.1F})), .transform = {.position = {0, 0, 1}}, .opacity = 0.75F});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.75, 0.25, 0})));
}

TEST(Priority, LetsABackdropThatWritesNoDepthLieBehindAllElse) {
    Rig rig;
    Material backdrop = unlit({0, 0, 1, 1});
    backdrop.depth_write = false;
    backdrop.priority = -1;
    rig.place(quad(), backdrop, {.position = {0, 0, 3}});
    rig.place(quad(), unlit({1, 0, 0, 1}), {.position = {-1, 0, 0}});
    const Image picture = rig.draw().picture;
    EXPECT_EQ(pixel_at(picture, 0.25), Rgba(255, 0, 0, 255));
    EXPECT_EQ(pixel_at(picture, 0.75), Rgba(0, 0, 255, 255));
}

TEST(Decals, NeverFlickerAtAnyAngleOrDistance) {
    Rig rig;
    const Quaternion tilt = Quaternion::about({1, 2, 0.5F}, 20);
    Material lower = unlit({1, 0, 0, 1});
    lower.depth_offset = 1;
    Material upper = veil({0, 1, 0, 1});
    upper.depth_offset = 2;
    rig.place(quad(), upper, {.rotation = tilt, .scale = {1.3F, 1.7F, 1}});
    rig.place(quad(), lower, {.rotation = tilt, .scale = {3, 2, 1}});
    rig.place(quad(), unlit({0, 0, 1, 1}), {.rotation = tilt, .scale = {40, 30, 1}});
    for (const std::uint32_t msaa : {1U, 4U}) {
        rig.settings().msaa = msaa;
        for (const double distance : {3.0, 40.0, 900.0}) {
            for (const double slant : {0.0, 0.8, 3.0}) {
                Camera camera{.position = {distance * slant, 0.1, distance},
                              .target = {},
                              .fov = static_cast<float>(8 / distance / (1 + slant))};
                if (distance == 40) camera.height = 0.2F;
                const Image picture = rig.draw(camera).picture;
                EXPECT_EQ(count_pixels(picture, [](Rgba color) { return color != Rgba(0, 255, 0, 255); }), 0)
                    << distance << " m away at a slant of " << slant << " with msaa " << msaa;
            }
        }
    }
}

TEST(LinesAndPoints, AreAPixelWideAndUnlitWithoutNormals) {
    Rig rig;
    rig.place({.positions = {{-2, 0.51F, 0}, {2, 0.51F, 0}}, .topology = Topology::lines},
              {.base_color = {1, 0, 0, 1}});
    rig.place({.positions = {{0.01F, -0.51F, 0}}, .topology = Topology::points}, {.base_color = {0, 1, 0, 1}});
    const Shown shown = rig.draw();
    EXPECT_EQ(count_pixels(shown.picture, [](Rgba color) { return color.r == 255; }), 64);
    EXPECT_EQ(count_pixels(shown.picture, [](Rgba color) { return color.g == 255; }), 1);
    EXPECT_EQ(shown.pass("ordered").triangles, 0);
}

}  // namespace
}  // namespace highvane::test
