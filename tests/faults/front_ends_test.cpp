// What the loaders, the C API and the program make of a lost device, and of memory that runs out.
#include <highvane/highvane.h>

#include "capi/support.h"
#include "faults/support/faults.h"
#include "tools/program.h"

#include <fmt/ranges.h>

#include <iostream>

namespace highvane::test {
namespace {

class FrontEnds : public Program {
protected:
    void expect_status_3(const std::string& arguments, const std::string& prefix, const std::string& message) {
        const Outcome outcome = run(arguments, prefix);
        EXPECT_EQ(outcome.status, 3) << prefix;
        EXPECT_THAT(outcome.error, testing::StartsWith("highvane: " + message));
        EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
        EXPECT_TRUE(fs::is_empty(path("out")));
    }
};

TEST_F(FrontEnds, LoadingAndPreparingFilesThrowsBadAllocWhereverMemoryRunsOut) {
    save_png(painted({4, 4}, [](std::uint32_t x, std::uint32_t y) { return Rgba(60 * x, 60 * y, 0, 255); }),
             path("a.png"));
    std::ofstream(path("all.world.json")) << R"({"highvane": 1,
      "assets": {"pair": "pair.world.json", "triangle": "triangle.gltf"}, "instances": [{"asset": "pair"}],
      "lights": [{"type": "point", "position": [0, 3, 0]}], "cells": {"hall": {"min": [0, 0, 0], "max": [9, 4, 9]}},
      "terrain": {"heightmap": "a.png", "size": [9, 9], "heights": [0, 1], "layers": [{"color": "a.png"}]},
      "scatter": [{"asset": "triangle", "density": 0.1}], "sprites": [{"image": "a.png", "position": [0, 0]}]})";
    const fs::path file = path("all.world.json");
    const auto load = [&] {
        const PreparedWorld loaded(load_world(file));
        // Memory that ran out must not pass for an unreadable image, which is only a warning.
        if (!loaded.world().warnings.empty() || loaded.world().instances.size() != 2)
            throw std::logic_error("incomplete");
    };
    const std::size_t count = allocations_in(load);
    std::cout << "it makes " << count << " allocations\n";
    expect_no_leak([&] {
        for (const std::size_t spared : sample_below(count, 400)) EXPECT_TRUE(runs_out(spared, load)) << spared;
    });
}

TEST_F(FrontEnds, TheCApiGivesAStatus) {
    load_fault_layer();
    hv_scene* scene = nullptr;
    hv_renderer* renderer = nullptr;
    hv_view* view = nullptr;
    auto options = FRESH(hv_view_options);
    options.size = {8, 8};
    const auto camera = FRESH(hv_camera);
    EXPECT_OK(hv_scene_create(nullptr, &scene));
    EXPECT_OK(hv_renderer_create(nullptr, &renderer));
    EXPECT_OK(hv_view_create(renderer, &options, &view));
    hv_status status = HV_OK;
    const auto render = [&] { status = hv_renderer_render(renderer, scene, view, &camera, 0, nullptr); };
    const auto expect = [&](hv_status wanted, const char* words, bool wanted_lost) {
        EXPECT_EQ(status, wanted);
        EXPECT_THAT(hv_last_error(), testing::HasSubstr(words));
        bool lost = !wanted_lost;
        EXPECT_OK(hv_renderer_device_lost(renderer, &lost));
        EXPECT_EQ(lost, wanted_lost);
    };

    EXPECT_FALSE(runs_out(20, render));
    expect(HV_ERROR_MEMORY, "out of memory", false);
    fault_layer().plan = {Calls::resources, 9, VK_ERROR_OUT_OF_DEVICE_MEMORY};
    render();
    expect(HV_ERROR_DEVICE, "out of device memory", false);
    render();
    EXPECT_OK(status);
    fault_layer().plan = {Calls::queue, 0, VK_ERROR_DEVICE_LOST};
    render();
    expect(HV_ERROR_DEVICE, "the device was lost", true);

    hv_view_destroy(view);
    hv_renderer_destroy(renderer);
    hv_scene_destroy(scene);
}

TEST_F(FrontEnds, TheProgramExitsWithStatus3IfTheDeviceFails) {
    load_fault_layer();
    const auto expect = [&](const std::string& arguments, const DeviceFault& fault, const std::string& message) {
        expect_status_3(arguments + " pair.world.json --size 16x16",
                        fmt::format("HIGHVANE_FAULT='{} {} {}'", static_cast<int>(fault.among), fault.spared,
                                    static_cast<int>(fault.result)),
                        message);
    };
    expect("render -o out/a.png", {Calls::resources, 1, VK_ERROR_OUT_OF_HOST_MEMORY}, "out of memory in the driver");
    expect("render -o out/a.png", {Calls::resources, 40, VK_ERROR_OUT_OF_DEVICE_MEMORY}, "out of device memory");
    expect("render -o out/a.png", {Calls::queue, 4, VK_ERROR_DEVICE_LOST}, "the device was lost");
    expect("bench --json out/a.json", {Calls::queue, 20, VK_ERROR_DEVICE_LOST}, "the device was lost");
}

TEST_F(FrontEnds, TheProgramExitsWithStatus3IfTheHostsMemoryRunsOut) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot start under a limit on memory";
#endif
    // Each world holds a hundred of the one before, and so the last has two million triangles.
    std::string inner = "pair.world.json";
    for (const char* name : {"a.world.json", "b.world.json", "c.world.json"}) {
        std::ofstream(path(name)) << fmt::format(
            R"({{"highvane": 1, "assets": {{"inner": "{}"}}, "instances": [{}]}})", std::exchange(inner, name),
            fmt::join(std::vector<std::string>(100, R"({"asset": "inner"})"), ","));
    }
    expect_status_3("inspect c.world.json", "prlimit --data=400000000", "out of memory");
}

}  // namespace
}  // namespace highvane::test
