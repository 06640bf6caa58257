// All that we need from a device beyond what Vulkan 1.3 guarantees, in one place.
#pragma once

#include <highvane/device.h>

#include "gpu/native/vulkan.h"

#include <optional>

namespace highvane::gpu {

using Features = vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                                    vk::PhysicalDeviceVulkan13Features>;

DeviceInfo describe(const vk::raii::PhysicalDevice& device);

/// The required features, and the optional ones that a usable `device` has.
Features features_to_enable(const vk::raii::PhysicalDevice& device);

/// A family whose queues both draw and compute.
std::optional<std::uint32_t> find_queue_family(const vk::raii::PhysicalDevice& device);

}  // namespace highvane::gpu
