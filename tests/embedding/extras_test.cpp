// Debug lines, frozen culling and the log.
#include <highvane/vulkan.h>

#include "embedding/support/colors.h"

namespace highvane::test {
namespace {

Shown draw_with(Rig& rig, const Camera& camera, const FrameExtras& extras) {
    rig.renderer.render(rig.scene, rig.view, camera, 0, extras);
    Image picture = rig.view.read_color();
    return {std::move(picture), rig.view.statistics()};
}

TEST(DebugLines, HideBehindTheWorldUnlessOnTopAndLastOneFrame) {
    constexpr double away = 1e7;
    constexpr double half_a_pixel = 1.0 / 64;
    const auto across = [](double y, double z, Vec3 color, bool on_top = false) {
        // From 5 away, a unit of the plane at z = 0 takes 32 pixels.
        const double height = (y + half_a_pixel) * (5 - z) / 5;
        return DebugLine{{away - 9, height, z}, {away + 9, height, z}, color, on_top};
    };
    const std::array lines{across(0.5, -1, {1, 0, 0}), across(0, -1, {0, 1, 0}, true), across(-0.5, 0, {0, 0, 1})};
    const Camera camera{.position = {away, 0, 5}, .target = {away, 0, 0}, .fov = 22.62F};
    for (const std::uint32_t msaa : {1U, 4U}) {
        Rig rig({.size = {64, 64}, .instance_ids = true});
        rig.settings().msaa = msaa;
        rig.settings().exposure = 0.1F;
        rig.scene.set_lighting({.fog = Fog{{}, 0, 1}});
        const InstanceId wall = rig.place(quad(), {}, {.position = {away + 1, 0, 0}});
        const Image picture = draw_with(rig, camera, {.lines = lines}).picture;
        EXPECT_EQ(count_of(picture, red), 32);
        EXPECT_EQ(count_of(picture, green), 64);
        EXPECT_EQ(count_of(picture, blue), 64);
        EXPECT_EQ(rig.view.pick({50, 31}).value().instance, wall);
        EXPECT_EQ(count_of(rig.draw(camera).picture, black), 64 * 64);
    }
}

TEST(DebugLines, AreChecked) {
    Rig rig;
    const std::array lines{DebugLine{}, DebugLine{.to = {0, NAN, 0}}};
    EXPECT_THAT([&] { draw_with(rig, facing, {.lines = lines}); }, refused("lines[1]: to"));
}

TEST(FrozenCulling, ShowsOnlyWhatTheOtherCameraWouldDraw) {
    for (const bool on_device : {true, false}) {
        SCOPED_TRACE(on_device);
        Rig rig;
        rig.settings().gpu_culling = on_device;
        rig.place(cube(), glowing(white), {.position = {0, 0, -5}, .scale = {3, 3, 0.5F}});
        rig.place(cube(), glowing(green), {.position = {0, 0, -12}});
        rig.place(cube(), glowing(red), {.position = {0, 0, 8}});
        const Camera frozen{.fov = 40};
        const Camera above{.position = {0, 40, 0}, .target = {}};
        const Image all = rig.draw(above).picture;
        for (const Rgba color : {white, green, red}) EXPECT_GT(count_of(all, color), 0);

        // What was visible in the last frame is drawn once more.
        draw_with(rig, above, {.culling_camera = frozen});
        const Image left = draw_with(rig, above, {.culling_camera = frozen}).picture;
        EXPECT_EQ(count_of(left, white), count_of(all, white));
        EXPECT_EQ(count_of(left, red), 0);
        EXPECT_EQ(count_of(left, green), on_device ? 0 : count_of(all, green));
        EXPECT_TRUE(rig.draw(above).picture == all);
    }
}

TEST(FrozenCulling, AtTheCameraItselfChangesNothing) {
    Rig rig({.size = {128, 72}});
    const World world = village(5);
    rig.scene.add_world(world);
    const Camera camera = world.cameras.front().at(0);
    const Image frozen = draw_with(rig, camera, {.culling_camera = camera}).picture;
    EXPECT_TRUE(same_picture(frozen, rig.draw(camera).picture));
}

TEST(Log, GoesToTheCallbackAndIsThenNotKept) {
    std::vector<std::pair<LogLevel, std::string>> lines;
    Renderer renderer({.validate = true, .log = [&](LogLevel level, auto text) { lines.emplace_back(level, text); }});
    Scene scene;
    View view = renderer.create_view({.size = {4, 4}});
    const InstanceId well =
        scene.add_instance({.model = scene.add_model(scene.add_mesh(quad()), scene.add_material({})), .name = "well"});
    renderer.render(scene, view, facing);
    scene.set_transform(well, {.position = {1, 0, 0}});
    renderer.render(scene, view, facing);

    // A harmless mistake for validation to report.
    const vulkan::Device device = vulkan::device_of(renderer);
    const VkFenceCreateInfo mistyped{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkFence fence = VK_NULL_HANDLE;
    vkCreateFence(device.device, &mistyped, nullptr, &fence);
    vkDestroyFence(device.device, fence, nullptr);

    using testing::HasSubstr;
    using testing::Pair;
    EXPECT_THAT(lines, testing::ElementsAre(Pair(LogLevel::info, HasSubstr(renderer.device().name)),
                                            Pair(LogLevel::warning, HasSubstr("well")),
                                            Pair(LogLevel::error, HasSubstr("sType"))));
    EXPECT_THAT(renderer.take_warnings(), testing::IsEmpty());
    EXPECT_THAT(renderer.take_validation_messages(), testing::IsEmpty());
}

}  // namespace
}  // namespace highvane::test
