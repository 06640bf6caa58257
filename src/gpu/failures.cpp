#include "gpu/failures.h"

#include "core/fail.h"
#include "gpu/native/vulkan.h"

namespace highvane::gpu {

bool is_device_loss(const std::system_error& error) {
    return error.code() == vk::Result::eErrorDeviceLost;
}

void fail_with(const std::system_error& error) {
    if (is_device_loss(error)) fail_as_lost();
    if (error.code() == vk::Result::eErrorOutOfDeviceMemory) fail_device("out of device memory ({})", error.what());
    if (error.code() == vk::Result::eErrorOutOfHostMemory)
        fail_device("out of memory in the driver ({})", error.what());
    fail_device("Vulkan failed: {}", error.what());
}

void fail_as_lost() {
    fail_device("the device was lost, as when its driver resets; a new renderer can draw the same scene");
}

}  // namespace highvane::gpu
