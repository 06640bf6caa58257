// Windows, on surfaces that need no display.
#include "embedding/support/colors.h"
#include "embedding/support/host.h"

namespace highvane::test {
namespace {

constexpr Size window_size{96, 64};

class Windows : public testing::Test {
protected:
    void SetUp() override {
        if (!has_headless_surfaces()) GTEST_SKIP() << "no driver offers VK_EXT_headless_surface";
    }

    static Window open(Renderer& renderer, Size size = window_size) {
        return vulkan::create_window(renderer, headless_surface(vulkan::device_of(renderer).instance), size);
    }

    static RendererOptions for_windows() {
        return {.validate = true, .window_extensions = surface_extensions, .log = [](LogLevel level, auto message) {
                    EXPECT_EQ(level, LogLevel::info) << message;
                }};
    }

    static Scene triangle() {
        Scene scene;
        const MeshId mesh = scene.add_mesh({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}});
        scene.add_instance({.model = scene.add_model(mesh, scene.add_material(glowing(red)))});
        return scene;
    }
};

TEST_F(Windows, SkipFramesWithoutAreaAndThenShowThePictureAgain) {
    Renderer renderer(for_windows());
    const Scene scene = triangle();
    View view = renderer.create_view();
    Window window = open(renderer);
    const auto show_at = [&](Size size) {
        int shown = 0;
        for (int frame = 0; frame < 5; ++frame) {
            window.resize(size);
            view.resize(window.size());
            renderer.render(scene, view, facing);
            shown += window.present(view) ? 1 : 0;
        }
        EXPECT_EQ(window.size(), size);
        return shown;
    };
    EXPECT_EQ(show_at(window_size), 5);
    const Image first = view.read_color();
    EXPECT_NE(pixel_at(first), pixel(first, 0, 0));

    EXPECT_EQ(show_at({0, 0}), 0);
    EXPECT_EQ(show_at({120, 0}), 0);
    EXPECT_EQ(view.statistics().frame, 5);
    EXPECT_EQ(show_at({1, 1}), 5);
    EXPECT_EQ(show_at(window_size), 5);
    EXPECT_TRUE(view.read_color() == first);
}

TEST_F(Windows, CanOpenMinimisedAndPresentAViewThatWasNeverDrawn) {
    Renderer renderer(for_windows());
    const View view = renderer.create_view();
    Window window = open(renderer, {0, 0});
    EXPECT_FALSE(window.present(view));
    window.resize(window_size);
    EXPECT_TRUE(window.present(view));
}

TEST_F(Windows, TakeEachPresentModeOrTheNearestThatTheSurfaceOffers) {
    Renderer renderer(for_windows());
    const vulkan::Device device = vulkan::device_of(renderer);
    VkSurfaceKHR surface = headless_surface(device.instance);
    std::array<VkPresentModeKHR, 16> offered{};
    std::uint32_t count = offered.size();
    vkGetPhysicalDeviceSurfacePresentModesKHR(device.physical_device, surface, &count, offered.data());

    const Scene scene = triangle();
    View view = renderer.create_view({.size = window_size});
    Window window = vulkan::create_window(renderer, surface, window_size);
    PresentMode expected = PresentMode::vsync;
    for (const auto& [mode, native] : {std::pair(PresentMode::vsync, VK_PRESENT_MODE_FIFO_KHR),
                                       {PresentMode::mailbox, VK_PRESENT_MODE_MAILBOX_KHR},
                                       {PresentMode::immediate, VK_PRESENT_MODE_IMMEDIATE_KHR}}) {
        if (std::ranges::count(std::span(offered).first(count), native) > 0) expected = mode;
        window.set_present_mode(mode);
        EXPECT_EQ(window.present_mode(), expected);
        renderer.render(scene, view, facing);
        for (int frame = 0; frame < 8; ++frame) EXPECT_TRUE(window.present(view));
    }
    EXPECT_THAT([&] { window.set_present_mode(static_cast<PresentMode>(3)); }, refused("present mode"));
}

TEST_F(Windows, ShareARendererAndOutliveIt) {
    std::optional<Renderer> renderer(for_windows());
    View view = renderer->create_view({.size = {8, 8}});
    Window first = open(*renderer);
    Window second = open(*renderer, {30, 200});
    renderer->render(triangle(), view, facing);
    renderer.reset();
    for (int frame = 0; frame < 4; ++frame) {
        EXPECT_TRUE(first.present(view));
        EXPECT_TRUE(second.present(std::array{Placement{&view}, Placement{&view, {25, 195}}}));
    }
}

TEST_F(Windows, GoOnAfterABadPlacement) {
    Renderer renderer(for_windows());
    Window window = open(renderer);
    EXPECT_THAT([&] { window.present(Renderer().create_view()); }, refused("another renderer"));
    EXPECT_THAT([&] { window.present(std::array{Placement{}}); }, refused("no view"));
    EXPECT_TRUE(window.present(renderer.create_view()));
    EXPECT_THAT([&] { vulkan::create_window(renderer, VK_NULL_HANDLE, window_size); }, refused("surface is null"));
    EXPECT_THAT([] { Renderer({.window_extensions = {"VK_no_such_surface"}}); }, refused("VK_no_such_surface"));
}

TEST_F(Windows, PresentWhatWasRecordedOnTheHostsDevice) {
    Host host(Host::Display::swapchains);
    Renderer renderer({.host_device = &host.device()});
    const Scene scene = triangle();
    View view = renderer.create_view({.size = window_size});
    Window window = open(renderer);
    for (int frame = 0; frame < 5; ++frame) {
        VkCommandBuffer commands = host.begin();
        vulkan::begin_recording(renderer, commands);
        renderer.render(scene, view, facing);
        EXPECT_THAT([&] { window.present(view); }, refused("during a recording"));
        vulkan::end_recording(renderer);
        host.submit(commands);
        EXPECT_TRUE(window.present(view));
    }
    renderer.wait();
    EXPECT_EQ(view.statistics().frame, 5);
}

TEST_F(Windows, NameTheExtensionThatAHostsDeviceLacks) {
    const Host host(Host::Display::surfaces);
    Renderer renderer({.host_device = &host.device()});
    EXPECT_THAT([&] { open(renderer); }, refused("VK_KHR_swapchain"));
}

}  // namespace
}  // namespace highvane::test
