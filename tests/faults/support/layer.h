// A Vulkan layer that makes a chosen call fail, and counts the objects that exist. It lies above validation, which so
// sees only the calls that succeed.
//
// Another program gets its plan from the environment: HIGHVANE_FAULT="CALLS SPARED RESULT", as three numbers.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <optional>

namespace highvane::test {

enum class Calls {
    resources,  ///< All that can run out of memory, but for `pipelines`.
    pipelines,  ///< They and their shaders, which a renderer makes only once.
    queue,      ///< Those of `resources` that can also find the device lost.
};

struct DeviceFault {
    Calls among;
    std::size_t spared;  ///< How many of those succeed first.
    VkResult result;     ///< A lost device stays lost. Any other failure happens once.
};

struct FaultLayer {
    std::optional<DeviceFault> plan;  ///< Emptied when it strikes.
    const char* struck = "";          ///< The name of the last call that was made to fail.
    std::ptrdiff_t objects = 0;
    std::size_t pipelines_made = 0;
};

FaultLayer& fault_layer();

}  // namespace highvane::test
