// What the tests of faults share. docs/failures.md lists the variables that make them longer.
#pragma once

#include "faults/support/heap.h"
#include "faults/support/layer.h"
#include "render/support/rig.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

namespace highvane::test {

inline std::size_t number_from_environment(const char* name, std::size_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

inline unsigned seed() {
    return static_cast<unsigned>(number_from_environment("HIGHVANE_SEED", 1));
}

/// `usual` of the numbers below `end`, in order.
inline std::vector<std::size_t> sample_below(std::size_t end, std::size_t usual) {
    std::vector<std::size_t> all(end);
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> some;
    std::sample(all.begin(), all.end(), std::back_inserter(some), number_from_environment("HIGHVANE_TRIALS", usual),
                std::minstd_rand(seed()));
    return some;
}

/// Puts the layer under each renderer of this process and its children.
inline void load_fault_layer() {
    setenv("VK_ADD_LAYER_PATH", HIGHVANE_LAYER_DIR, 1);
    setenv("VK_INSTANCE_LAYERS", "VK_LAYER_HIGHVANE_faults", 1);
    // It keeps the driver and validation loaded, which makes other renderers quick to open.
    static const Renderer* const kept = new Renderer({.validate = true});
    ASSERT_GT(fault_layer().objects, 0) << "the layer was not loaded under " << kept->device().name;
}

/// Any message of validation fails the test, even one about what is left when the device is destroyed.
inline Renderer small_renderer(bool validate) {
    const auto log = [](LogLevel level, std::string_view message) {
        if (level == LogLevel::error) ADD_FAILURE() << message;
    };
    Renderer renderer({.validate = validate, .log = log});
    renderer.settings() = Settings::for_cpu_driver();
    renderer.settings().shadow_size = 64;
    return renderer;
}

using Work = std::function<void()>;

/// Runs `work` under a plan. @returns whether the plan struck, which must give an error with `words` in it.
inline bool strikes(const DeviceFault& plan, const char* words, const Work& work) {
    fault_layer().plan = plan;
    std::optional<Error> thrown;
    try {
        work();
    } catch (const Error& error) {
        thrown = error;
    }
    const bool struck = !std::exchange(fault_layer().plan, {});
    EXPECT_EQ(thrown.has_value(), struck) << fault_layer().struck << ' ' << (thrown ? thrown->what() : "");
    if (!thrown) return false;
    EXPECT_EQ(thrown->kind(), Error::Kind::device);
    EXPECT_THAT(thrown->what(), testing::HasSubstr(words)) << fault_layer().struck;
    return struck;
}

inline bool device_runs_out(Calls among, std::size_t spared, const Work& work) {
    return spared % 2 == 0 ? strikes({among, spared, VK_ERROR_OUT_OF_DEVICE_MEMORY}, "out of device memory", work)
                           : strikes({among, spared, VK_ERROR_OUT_OF_HOST_MEMORY}, "out of memory in the driver", work);
}

/// `work` must leave no Vulkan object and no byte of the host's behind.
inline void expect_no_leak(const std::function<void()>& work) {
    const std::ptrdiff_t objects = fault_layer().objects;
    const std::size_t bytes = host_bytes();
    work();
    const std::size_t left = host_bytes();
    // It can be less: a block that the standard library freed earlier stays listed until its address is used again.
    EXPECT_LE(left, bytes);
    EXPECT_EQ(fault_layer().objects, objects);
}

}  // namespace highvane::test
