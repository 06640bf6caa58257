// All that we need from a device beyond what Vulkan 1.3 guarantees, in one place.
#pragma once

#include <highvane/device.h>

#include "gpu/native/vulkan.h"

#include <optional>

namespace highvane::gpu {

using Features = vk::StructureChain<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                                    vk::PhysicalDeviceVulkan13Features>;

DeviceInfo describe(const vk::raii::PhysicalDevice& device);

struct FeatureSets {
    vk::PhysicalDeviceFeatures* core;
    vk::PhysicalDeviceVulkan12Features* v12;
    vk::PhysicalDeviceVulkan13Features* v13;
};

FeatureSets sets_of(Features& features);

/// Turns on the required features, and the optional ones that `device` has.
void enable_features(const vk::raii::PhysicalDevice& device, const FeatureSets& features);

bool draws_and_computes(const vk::raii::PhysicalDevice& device, std::uint32_t family);
/// A family whose queues both draw and compute.
std::optional<std::uint32_t> find_queue_family(const vk::raii::PhysicalDevice& device);

}  // namespace highvane::gpu
