// Cameras, spaces, and what can be read from a view.
#include "core/math.h"
#include "render/support/rig.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace highvane::test {
namespace {

Matrix to_matrix(const glm::dmat4& source) {
    Matrix matrix{};
    std::copy_n(glm::value_ptr(source), matrix.size(), matrix.begin());
    return matrix;
}

TEST(Spaces, AZUpVillageInCentimetresLooksAlike) {
    const ViewOptions options{.size = {320, 180}};
    const World world = village(8);
    Rig metres(options);
    metres.scene.add_world(world);
    Rig centimetres(options, {UpAxis::z, 100});
    centimetres.scene.add_world(world);
    const auto convert = [](const Position& p) { return Position{p.x * 100, -p.z * 100, p.y * 100}; };
    for (const CameraPath& path : world.cameras) {
        const Camera camera = path.at(0);
        const Shown expected = metres.draw(camera);
        const Shown shown = centimetres.draw({.position = convert(camera.position), .target = convert(camera.target)});
        EXPECT_TRUE(alike_pictures(shown.picture, expected.picture)) << path.name;
        EXPECT_LT(shown.pass("opaque").triangles, expected.pass("opaque").triangles * 11 / 10);
    }
}

TEST(Cameras, TheHostsMatricesGiveTheSamePictureAndMayMirrorIt) {
    Rig rig({.size = {160, 90}});
    rig.scene.add_world(village(4));
    const Image expected = rig.draw({.position = {-9, 9, -9}, .target = {9, 0, 9}, .fov = 50}).picture;
    const glm::dmat4 view = glm::lookAt<double>(glm::dvec3(-9, 9, -9), {9, 0, 9}, {0, 1, 0});
    Camera camera{.view = to_matrix(view),
                  .projection = to_matrix(glm::perspective(glm::radians(50.0), 16.0 / 9, 1.0, 2.0))};
    EXPECT_TRUE(same_picture(rig.draw(camera).picture, expected));

    camera.view = to_matrix(scale(glm::dmat4(1), {-1, 1, 1}) * view);
    const Image flipped =
        painted(expected.size, [&](std::uint32_t x, std::uint32_t y) { return pixel(expected, 159 - x, y); });
    EXPECT_TRUE(alike_pictures(rig.draw(camera).picture, flipped));
}

TEST(Cameras, OrthographicAndOffCentreOnesKeepThePresetsPromises) {
    Rig rig({.size = {320, 180}});
    rig.scene.add_world(village(8));
    const Camera flat{.position = {-20, 30, -20}, .target = {20, 0, 20}, .height = 50};
    const Camera shifted{.position = {-9, 9, -9},
                         .target = {9, 0, 9},
                         .projection = to_matrix(glm::frustum(0.1, 1.7, -0.7, 0.2, 1.0, 2.0))};
    for (const Camera& camera : {flat, shifted}) {
        const Image reference = rig.reference(camera);
        rig.settings().apply(Preset::exact);
        EXPECT_TRUE(same_picture(rig.draw(camera).picture, reference));
        rig.settings().apply(Preset::standard);
        EXPECT_TRUE(alike_pictures(rig.draw(camera).picture, reference));
    }
}

TEST(Cameras, BadOnesAreRefusedAndTheViewKeepsItsPicture) {
    Rig rig;
    rig.place(quad(), unlit());
    const Image before = rig.draw().picture;
    EXPECT_THAT([&] { rig.draw({.near_plane = 0}); }, refused("near_plane"));
    EXPECT_THAT([&] { rig.draw({.near_plane = 5, .far_plane = 4}); }, refused("far plane"));
    EXPECT_THAT([&] { rig.draw({.position = {NAN, 0, 0}}); }, refused("camera.position"));
    EXPECT_THAT([&] { rig.draw(facing, NAN); }, refused("time"));
    EXPECT_TRUE(rig.view.read_color() == before);
}

TEST(Views, GiveDepthAndInstancesOfWhatWroteDepth) {
    for (const std::uint32_t msaa : {1U, 4U}) {
        Rig rig({.size = {65, 33}, .instance_ids = true});
        rig.settings().msaa = msaa;
        // A shadow pass can make a driver forget that the two targets blend differently.
        rig.scene.set_lighting({.sun = Sun{}});
        const InstanceId left = rig.place(quad(), {}, {.position = {-1.5, 0, 0}});
        const InstanceId right = rig.place(quad(), {.emissive = {1, 0, 0}}, {.position = {1.5, 0, -2}});
        rig.place(quad(), {.base_color = {1, 1, 1, 0.5F}, .blend = Blend::alpha},
                  {.position = {0, 0, 1}, .scale = {9, 9, 1}});
        for (const Camera& camera : {Camera{.position = {0, 0, 5}, .target = {}, .fov = 20}, facing}) {
            rig.draw(camera);
            const std::vector<float> depth = rig.view.read_depth();
            const std::vector<InstanceId> ids = rig.view.read_instances();
            constexpr std::size_t row = 16 * 65;
            EXPECT_NEAR(depth.at(row + 12), 5, 1e-3);
            EXPECT_NEAR(depth.at(row + 52), 7, 1e-3);
            EXPECT_TRUE(std::isinf(depth.at(row + 32)));
            EXPECT_EQ(ids.at(row + 12), left);
            EXPECT_EQ(ids.at(row + 52), right);
            EXPECT_FALSE(ids.at(row + 32));
        }
    }
}

TEST(Views, NeverNameAnInstanceThatTookTheSlotLater) {
    Rig rig({.size = {8, 8}, .instance_ids = true});
    const InstanceId first = rig.place(quad());
    rig.draw();
    rig.scene.remove(first);
    const InstanceId second = rig.place(quad());
    EXPECT_EQ(rig.view.read_instances().front(), first);
    rig.reference();
    EXPECT_NE(rig.view.read_instances().front(), second);
}

TEST(Views, ATransparentOneHasStraightAlpha) {
    Rig rig({.size = {64, 64}, .transparent = true});
    rig.scene.set_lighting({.background = {0, 0, 1}});
    rig.place(quad(), unlit({1, 0.5F, 0, 1}), {.position = {-1.5 + 1.0 / 64, 0, 0}});
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(0));
    rig.place(quad(), {.shading = Shading::unlit, .base_color = {0, 0.5F, 0, 0.25F}, .blend = Blend::alpha},
              {.position = {1.5, 0, 0}});
    rig.settings().msaa = 4;
    const Image picture = rig.draw().picture;
    EXPECT_TRUE(near_color(pixel(picture, 5, 9), encoded({1, 0.5, 0})));
    EXPECT_TRUE(near_color(pixel(picture, 16, 9), encoded({1, 0.5, 0}, 0.5)));
    EXPECT_EQ(pixel(picture, 32, 9), Rgba(0));
    EXPECT_TRUE(near_color(pixel(picture, 60, 9), encoded({0, 0.5, 0}, 0.25)));
}

TEST(Views, DrawAtAnySizeFromOnePixelAndRefuseNone) {
    Rig rig;
    rig.place(quad(), unlit(), {.scale = {500, 500, 1}});
    EXPECT_THAT([&] { (void)rig.view.read_color(); }, refused("nothing has been drawn"));
    for (const Size size : {Size{1, 1}, Size{300, 1}, Size{3, 257}}) {
        rig.view.resize(size);
        const Image picture = rig.draw().picture;
        EXPECT_EQ(count_pixels(picture, [](Rgba color) { return color.r == 255; }), size.width * size.height);
    }
    EXPECT_THAT([&] { rig.renderer.create_view({.size = {100000, 4}}); }, refused("100000x4"));
    EXPECT_THAT([&] { (void)rig.view.read_instances(); }, refused("instance_ids"));
    EXPECT_THAT([&] { Renderer().render(rig.scene, rig.view, facing); }, refused("another renderer"));
}

TEST(Views, OutliveTheirSceneAndRenderer) {
    std::optional<View> view;
    {
        Renderer renderer;
        Scene scene;
        scene.set_lighting({.background = {0, 0.5F, 0}});
        renderer.settings().tonemap = ToneMap::none;
        view = renderer.create_view({.size = {4, 4}});
        renderer.render(scene, *view, facing);
    }
    EXPECT_TRUE(near_color(pixel_at(view->read_color()), encoded({0, 0.5, 0})));
}

}  // namespace
}  // namespace highvane::test
