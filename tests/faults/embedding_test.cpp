// Memory runs out at each call of a frame that goes into a window, or into the host's command buffer.
#include "embedding/support/colors.h"
#include "embedding/support/host.h"
#include "faults/support/faults.h"

namespace highvane::test {
namespace {

Scene red_wall() {
    Scene scene;
    scene.add_instance({scene.add_model(scene.add_mesh(quad()), scene.add_material(glowing(red)))});
    return scene;
}

/// Fails each call of the device, and then some of the host's allocations, each time in what `prepare` has made anew.
/// After a failure, `recovers` must hold. @returns how many calls of the device failed.
std::size_t fail_throughout(const Work& prepare, const Work& work, const std::function<bool()>& recovers) {
    const auto suffers = [&](const std::function<bool()>& inject) {
        prepare();
        const bool struck = inject();
        EXPECT_TRUE(recovers()) << fault_layer().struck;
        return struck && !testing::Test::HasFailure();
    };
    std::size_t allocations = 0;
    for (int run = 0; run < 2; ++run) suffers([&] { return (allocations = allocations_in(work)) > 0; });
    std::size_t spared = 0;
    while (suffers([&] { return device_runs_out(Calls::resources, spared, work); })) ++spared;
    for (const std::size_t some : sample_below(allocations, 20)) suffers([&] { return runs_out(some, work); });
    return spared;
}

TEST(OutOfMemory, WhilePresentingLeavesAWindowThatGoesOn) {
    load_fault_layer();
    if (!has_headless_surfaces()) GTEST_SKIP() << "no driver offers VK_EXT_headless_surface";
    const std::ptrdiff_t objects = fault_layer().objects;
    {
        Renderer renderer({.validate = true, .window_extensions = surface_extensions});
        const Scene scene = red_wall();
        View view = renderer.create_view({.size = {16, 16}});
        std::optional<Window> window;
        const auto open = [&] {
            renderer.render(scene, view, facing);
            renderer.wait();
            window = vulkan::create_window(renderer, headless_surface(vulkan::device_of(renderer).instance), {16, 16});
        };
        const auto goes_on = [&] {
            renderer.render(scene, view, facing);
            return window->present(view) && window->present(view);
        };
        EXPECT_GE(fail_throughout(open, [&] { window->present(view); }, goes_on), 10);
        EXPECT_THAT(renderer.take_validation_messages(), testing::IsEmpty());
    }
    EXPECT_EQ(fault_layer().objects, objects);
}

TEST(OutOfMemory, InARecordingSpoilsOnlyThatRecording) {
    load_fault_layer();
    Host host;
    const vulkan::Target target = host.image({16, 16});
    Renderer renderer({.host_device = &host.device()});
    renderer.settings() = Settings::for_cpu_driver();
    renderer.settings().tonemap = ToneMap::none;
    Scene scene;
    View view = renderer.create_view({.size = target.size});
    VkCommandBuffer commands = VK_NULL_HANDLE;
    const auto begin = [&] { vulkan::begin_recording(renderer, commands = host.begin()); };
    const auto record = [&] {
        renderer.render(scene, view, facing);
        vulkan::draw(renderer, std::array{Placement{&view}}, target);
    };
    const auto execute = [&] {
        const vulkan::Ticket ticket = vulkan::end_recording(renderer);
        host.submit(commands);
        host.wait();
        vulkan::complete(renderer, ticket);
    };
    const auto next_is_right = [&] {
        try {
            execute();
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr("do not submit"));
        }
        begin();
        record();
        execute();
        return pixel_at(host.read(target)) == red;
    };
    const auto begin_with_a_new_scene = [&] {
        scene = red_wall();
        begin();
    };
    EXPECT_GE(fail_throughout(begin_with_a_new_scene, record, next_is_right), 10);
}

}  // namespace
}  // namespace highvane::test
