#include "gpu/native/requirements.h"

#include <highvane/image.h>

#include "gpu/bindings.h"

#include <fmt/format.h>

namespace highvane::gpu {
namespace {

/// Calls `visit(name, member)` for each required feature. Vulkan 1.3 guarantees the last six, but they must still
/// be enabled.
template <class Visit>
void each_required(const FeatureSets& features, Visit visit) {
    auto& core = *features.core;
    auto& v12 = *features.v12;
    auto& v13 = *features.v13;
    visit("multiDrawIndirect", core.multiDrawIndirect);
    visit("drawIndirectFirstInstance", core.drawIndirectFirstInstance);
    visit("fullDrawIndexUint32", core.fullDrawIndexUint32);
    visit("depthClamp", core.depthClamp);
    visit("independentBlend", core.independentBlend);
    visit("shaderSampledImageArrayDynamicIndexing", core.shaderSampledImageArrayDynamicIndexing);
    visit("drawIndirectCount", v12.drawIndirectCount);
    visit("runtimeDescriptorArray", v12.runtimeDescriptorArray);
    visit("shaderSampledImageArrayNonUniformIndexing", v12.shaderSampledImageArrayNonUniformIndexing);
    visit("descriptorBindingPartiallyBound", v12.descriptorBindingPartiallyBound);
    visit("descriptorBindingVariableDescriptorCount", v12.descriptorBindingVariableDescriptorCount);
    visit("descriptorBindingSampledImageUpdateAfterBind", v12.descriptorBindingSampledImageUpdateAfterBind);
    visit("descriptorBindingUpdateUnusedWhilePending", v12.descriptorBindingUpdateUnusedWhilePending);
    visit("bufferDeviceAddress", v12.bufferDeviceAddress);
    visit("dynamicRendering", v13.dynamicRendering);
    visit("synchronization2", v13.synchronization2);
    visit("maintenance4", v13.maintenance4);
    visit("shaderDemoteToHelperInvocation", v13.shaderDemoteToHelperInvocation);
    visit("shaderTerminateInvocation", v13.shaderTerminateInvocation);
}

Features features_of(const vk::raii::PhysicalDevice& device) {
    return device.getFeatures2<vk::PhysicalDeviceFeatures2, vk::PhysicalDeviceVulkan12Features,
                               vk::PhysicalDeviceVulkan13Features>();
}

void check_limits(const vk::PhysicalDeviceLimits& limits, const vk::PhysicalDeviceVulkan12Properties& v12,
                  std::vector<std::string>& missing) {
    const auto need = [&](const char* name, std::uint32_t have, std::uint32_t least) {
        if (have < least) missing.push_back(fmt::format("{} of {} (it has {})", name, least, have));
    };
    need("maxComputeWorkGroupInvocations", limits.maxComputeWorkGroupInvocations, max_workgroup_size);
    need("maxComputeWorkGroupSize[0]", limits.maxComputeWorkGroupSize[0], max_workgroup_size);
    need("maxImageDimension2D", limits.maxImageDimension2D, max_image_side);
    need("maxFramebufferHeight", limits.maxFramebufferHeight, max_image_side);
    need("maxTexelBufferElements", limits.maxTexelBufferElements, max_buffer_texels);
    need("maxDrawIndirectCount", limits.maxDrawIndirectCount, max_indirect_commands);
    need("maxPerStageDescriptorUpdateAfterBindSampledImages", v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
         max_textures + pass_texture_count);
    need("maxPerStageDescriptorUpdateAfterBindSamplers", v12.maxPerStageDescriptorUpdateAfterBindSamplers,
         sampler_count + pass_texture_count);
}

/// Every other format and use is one that the specification requires, and so is 4x MSAA.
void check_formats(const vk::raii::PhysicalDevice& device, std::vector<std::string>& missing) {
    using Feature = vk::FormatFeatureFlagBits;
    const auto need = [&](const char* name, vk::Format format, vk::FormatFeatureFlags features) {
        if ((device.getFormatProperties(format).optimalTilingFeatures & features) != features) {
            missing.emplace_back(name);
        }
    };
    need("D32_SFLOAT as a depth attachment", vk::Format::eD32Sfloat, Feature::eDepthStencilAttachment);
    need("linear filtering of D16_UNORM", vk::Format::eD16Unorm, Feature::eSampledImageFilterLinear);
}

DeviceKind kind_of(vk::PhysicalDeviceType type) {
    switch (type) {
        case vk::PhysicalDeviceType::eDiscreteGpu: return DeviceKind::discrete_gpu;
        case vk::PhysicalDeviceType::eIntegratedGpu: return DeviceKind::integrated_gpu;
        case vk::PhysicalDeviceType::eCpu: return DeviceKind::cpu;
        default: return DeviceKind::other;
    }
}

}  // namespace

DeviceInfo describe(const vk::raii::PhysicalDevice& device) {
    const vk::PhysicalDeviceProperties properties = device.getProperties();
    DeviceInfo info{.name = properties.deviceName.data(), .kind = kind_of(properties.deviceType)};
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        info.missing.push_back(fmt::format("Vulkan 1.3 (it has 1.{})", VK_API_VERSION_MINOR(properties.apiVersion)));
        return info;
    }
    const auto v12 = device.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan12Properties>()
                         .get<vk::PhysicalDeviceVulkan12Properties>();
    info.driver = fmt::format("{} {}", v12.driverName.data(), v12.driverInfo.data());
    Features features = features_of(device);
    each_required(sets_of(features), [&](const char* name, vk::Bool32 supported) {
        if (supported == VK_FALSE) info.missing.emplace_back(name);
    });
    check_limits(properties.limits, v12, info.missing);
    check_formats(device, info.missing);
    if (!find_queue_family(device)) info.missing.emplace_back("a queue for both graphics and compute");
    return info;
}

FeatureSets sets_of(Features& features) {
    return {&features.get<vk::PhysicalDeviceFeatures2>().features, &features.get<vk::PhysicalDeviceVulkan12Features>(),
            &features.get<vk::PhysicalDeviceVulkan13Features>()};
}

void enable_features(const vk::raii::PhysicalDevice& device, const FeatureSets& features) {
    each_required(features, [](const char*, vk::Bool32& enabled) { enabled = VK_TRUE; });
    const vk::PhysicalDeviceFeatures offered = device.getFeatures();
    features.core->samplerAnisotropy |= offered.samplerAnisotropy;
    features.core->textureCompressionBC |= offered.textureCompressionBC;
}

bool draws_and_computes(const vk::raii::PhysicalDevice& device, std::uint32_t family) {
    const auto both = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    const auto families = device.getQueueFamilyProperties();
    return family < families.size() && (families[family].queueFlags & both) == both;
}

std::optional<std::uint32_t> find_queue_family(const vk::raii::PhysicalDevice& device) {
    for (std::uint32_t family = 0; family < device.getQueueFamilyProperties().size(); ++family) {
        if (draws_and_computes(device, family)) return family;
    }
    return std::nullopt;
}

}  // namespace highvane::gpu
