// The host's own passes, drawn with the view's colour and depth.
#include "embedding/support/colors.h"
#include "embedding/support/host.h"

namespace highvane::test {
namespace {

using vulkan::PassPoint;

/// Far from the origin, from left to right: a red wall in front of the marker, and a blue one behind it.
struct Walls : Rig {
    static constexpr double away = 1e6;
    const Camera camera{.position = {away, 0, 4}, .target = {away, 0, 0}, .fov = 53.13F};
    Marker marker{vulkan::device_of(renderer).device};

    explicit Walls(std::uint32_t msaa) {
        settings().msaa = msaa;
        place(quad(), glowing(red), {.position = {away - 9.5, 0, 0.1}, .scale = {9, 9, 1}});
        place(quad(), glowing(blue), {.position = {away, 0, -0.1}, .scale = {9, 9, 1}});
    }

    void mark(PassPoint point) {
        vulkan::set_pass(view, point, [this](const vulkan::PassContext& context) {
            marker.draw(context, {away, 0.5, 0});
            last = context;
        });
    }

    vulkan::PassContext last;
};

TEST(HostPasses, DrawInTheWorldBetweenItsSurfacesAtBothPoints) {
    for (const std::uint32_t msaa : {1U, 4U}) {
        for (const PassPoint point : {PassPoint::after_opaque, PassPoint::after_tone_mapping}) {
            SCOPED_TRACE(testing::Message() << "msaa " << msaa << ", point " << static_cast<int>(point));
            Walls walls(msaa);
            walls.mark(point);
            const Shown shown = walls.draw(walls.camera);
            // A unit is 16 pixels, and the red wall hides a quarter of the marker.
            EXPECT_EQ(count_of(shown.picture, green), 24 * 32);
            EXPECT_EQ(pixel(shown.picture, 47, 8), green);
            EXPECT_EQ(pixel(shown.picture, 20, 20), red);
            EXPECT_EQ(pixel(shown.picture, 40, 41), blue);
            EXPECT_EQ(walls.last.samples, point == PassPoint::after_opaque ? msaa : 1);

            vulkan::set_pass(walls.view, point, {});
            EXPECT_EQ(count_of(walls.draw(walls.camera).picture, green), 0);
        }
    }
}

TEST(HostPasses, LieUnderBlendedSurfacesOrOverTheFinishedPicture) {
    Walls walls(1);
    walls.place(quad(), {.shading = Shading::unlit, .base_color = {0, 0, 0, 0.75F}, .blend = Blend::alpha},
                {.position = {Walls::away, 0, 2}});
    walls.mark(PassPoint::after_opaque);
    EXPECT_TRUE(near_color(pixel_at(walls.draw(walls.camera).picture), encoded({0, 2 * 0.25, 0})));
    EXPECT_NEAR(walls.view.read_depth().at(32 * 64 + 32), 4, 1e-3);
    walls.mark(PassPoint::after_tone_mapping);
    walls.settings().exposure = 0.25F;
    EXPECT_EQ(pixel_at(walls.draw(walls.camera).picture), green);
    EXPECT_EQ(walls.last.exposure, 0.25F);
}

TEST(HostPasses, AreNotCalledByPrepareWhichStillBuildsTheirFramesPipelines) {
    Walls walls(4);
    int calls = 0;
    for (const PassPoint point : {PassPoint::after_opaque, PassPoint::after_tone_mapping})
        vulkan::set_pass(walls.view, point, [&](const auto&) { ++calls; });
    walls.renderer.prepare(walls.scene, walls.view);
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(walls.draw(walls.camera).statistics.counters.pipelines_built, 0);
    EXPECT_EQ(calls, 2);
}

TEST(HostPasses, ThatThrowOrCallTheRendererCostOneFrame) {
    Walls walls(1);
    const Image expected = walls.draw(walls.camera).picture;
    walls.renderer.render(walls.scene, walls.view, walls.camera);
    vulkan::set_pass(walls.view, PassPoint::after_tone_mapping, [&](const auto&) { walls.renderer.wait(); });
    EXPECT_THAT([&] { walls.draw(walls.camera); }, refused("cannot call its renderer"));
    vulkan::set_pass(walls.view, PassPoint::after_tone_mapping, {});
    EXPECT_TRUE(walls.draw(walls.camera).picture == expected);
}

}  // namespace
}  // namespace highvane::test
