// Choosing and opening a device, and the layouts that all its pipelines share.
#include "gpu/native/context.h"

#include <highvane/vulkan.h>

#include "core/fail.h"
#include "gpu/bindings.h"
#include "gpu/native/requirements.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace highvane::gpu {
namespace {

bool has_swapchains(const vk::raii::PhysicalDevice& device) {
    return std::ranges::any_of(device.enumerateDeviceExtensionProperties(), [](const auto& each) {
        return std::string_view(VK_KHR_SWAPCHAIN_EXTENSION_NAME) == each.extensionName.data();
    });
}

bool matches(const std::string& choice, std::size_t index, const std::string& name) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (choice.empty()) return true;
    // A long number is part of a name, such as 4090.
    if (choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos) {
        return std::stoul(choice) == index;
    }
    return !std::ranges::search(name, choice, {}, lower, lower).empty();
}

std::vector<vk::raii::PhysicalDevice> devices_on_offer(const Driver& driver, const vulkan::Device* host) {
    if (host == nullptr) return driver.devices();
    if (host->physical_device == VK_NULL_HANDLE || host->device == VK_NULL_HANDLE || host->queue == VK_NULL_HANDLE)
        fail("the host's device needs a physical device, a device and a queue");
    std::vector<vk::raii::PhysicalDevice> devices;
    if (!draws_and_computes(devices.emplace_back(driver.instance(), host->physical_device), host->queue_family))
        fail("the host's queue family, {}, does not both draw and compute", host->queue_family);
    return devices;
}

vk::raii::PhysicalDevice choose(const Driver& driver, const DeviceOptions& options) {
    const std::string choice = options.host == nullptr ? options.choice : "";
    auto devices = devices_on_offer(driver, options.host);
    std::vector<DeviceInfo> infos;
    std::vector<std::string> names;
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        infos.push_back(describe(devices[i]));
        if (!options.window_extensions.empty() && !has_swapchains(devices[i]))
            infos[i].missing.emplace_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
        names.push_back(fmt::format("{}: {}", i, infos[i].name));
        if (matches(choice, i, infos[i].name)) candidates.push_back(i);
    }
    if (candidates.empty()) fail_device(R"(no device matches "{}"; there are {})", choice, fmt::join(names, ", "));
    const std::size_t best =
        std::ranges::min(candidates, {}, [&](std::size_t i) { return std::pair(!infos[i].usable(), infos[i].kind); });
    if (!infos[best].usable()) {
        fail_device("no usable device: {} lacks {}", infos[best].name, fmt::join(infos[best].missing, ", "));
    }
    return std::move(devices[best]);
}

std::uint64_t largest_own_heap(const vk::PhysicalDeviceMemoryProperties& memory) {
    std::uint64_t most = 0;
    for (const vk::MemoryHeap& heap : std::span(memory.memoryHeaps.data(), memory.memoryHeapCount)) {
        if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) most = std::max(most, heap.size);
    }
    return most;
}

Limits limits_of(const vk::raii::PhysicalDevice& physical) {
    const auto all = physical.getProperties2<vk::PhysicalDeviceProperties2, vk::PhysicalDeviceVulkan11Properties,
                                             vk::PhysicalDeviceVulkan13Properties>();
    const vk::PhysicalDeviceLimits& core = all.get<vk::PhysicalDeviceProperties2>().properties.limits;
    const vk::PhysicalDeviceFeatures features = physical.getFeatures();
    return {
        .image_side = std::min({core.maxImageDimension2D, core.maxImageDimensionCube, core.maxFramebufferWidth,
                                core.maxFramebufferHeight}),
        .buffer_bytes = std::min(all.get<vk::PhysicalDeviceVulkan11Properties>().maxMemoryAllocationSize,
                                 all.get<vk::PhysicalDeviceVulkan13Properties>().maxBufferSize),
        .memory_bytes = largest_own_heap(physical.getMemoryProperties()),
        .anisotropy = features.samplerAnisotropy == VK_TRUE ? static_cast<std::uint32_t>(core.maxSamplerAnisotropy) : 1,
        .block_compression = features.textureCompressionBC == VK_TRUE};
}

vk::raii::Device open(const vk::raii::PhysicalDevice& physical, std::uint32_t family, const DeviceOptions& options) {
    if (options.host != nullptr) return {physical, options.host->device};
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{.queueFamilyIndex = family, .queueCount = 1, .pQueuePriorities = &priority};
    Features features;
    enable_features(physical, sets_of(features));
    const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const vk::Device device =
        (*physical).createDevice({.pNext = &features.get<vk::PhysicalDeviceFeatures2>(),
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = options.window_extensions.empty() ? 0U : 1U,
                                  .ppEnabledExtensionNames = &swapchain},
                                 nullptr, *physical.getDispatcher());
    return adopt<vk::raii::Device>(physical, device, [&] {
        reinterpret_cast<PFN_vkDestroyDevice>(physical.getDispatcher()->vkGetDeviceProcAddr(device, "vkDestroyDevice"))(
            device, nullptr);
    });
}

using Binding = vk::DescriptorBindingFlagBits;
using Type = vk::DescriptorType;

vk::raii::DescriptorSetLayout make_layout(const vk::raii::Device& device, vk::DescriptorSetLayoutCreateFlags flags,
                                          const std::vector<vk::DescriptorSetLayoutBinding>& bindings,
                                          const std::vector<vk::DescriptorBindingFlags>& binding_flags) {
    const vk::DescriptorSetLayoutBindingFlagsCreateInfo each{.bindingCount = count_of(binding_flags),
                                                             .pBindingFlags = binding_flags.data()};
    return device.createDescriptorSetLayout(
        {.pNext = &each, .flags = flags, .bindingCount = count_of(bindings), .pBindings = bindings.data()});
}

vk::raii::DescriptorSetLayout make_scene_layout(const vk::raii::Device& device) {
    const auto bindless = Binding::ePartiallyBound | Binding::eUpdateAfterBind | Binding::eUpdateUnusedWhilePending;
    return make_layout(device, vk::DescriptorSetLayoutCreateFlagBits::eUpdateAfterBindPool,
                       {{samplers_binding, Type::eSampler, sampler_count, all_stages},
                        {textures_binding, Type::eSampledImage, max_textures, all_stages}},
                       {bindless, bindless | Binding::eVariableDescriptorCount});
}

vk::raii::DescriptorSetLayout make_pass_layout(const vk::raii::Device& device) {
    std::vector<vk::DescriptorSetLayoutBinding> bindings{
        {constants_binding, Type::eUniformBuffer, 1, all_stages},
        {storage_image_binding, Type::eStorageImage, 1, all_stages},
        {texel_buffer_binding, Type::eUniformTexelBuffer, 1, all_stages}};
    for (std::uint32_t i = 0; i < pass_texture_count; ++i) {
        bindings.push_back({first_pass_texture_binding + i, Type::eCombinedImageSampler, 1, all_stages});
    }
    return make_layout(device, {}, bindings, {bindings.size(), Binding::ePartiallyBound});
}

vk::raii::PipelineLayout make_pipeline_layout(const vk::raii::Device& device,
                                              const std::array<vk::DescriptorSetLayout, 2>& sets) {
    const vk::PushConstantRange push{all_stages, 0, max_push_bytes};
    return device.createPipelineLayout({.setLayoutCount = count_of(sets),
                                        .pSetLayouts = sets.data(),
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &push});
}

/// In the order of PassSampler.
std::vector<vk::raii::Sampler> make_pass_samplers(const vk::raii::Device& device) {
    constexpr auto clamp = vk::SamplerAddressMode::eClampToEdge;
    const vk::SamplerCreateInfo texel{.addressModeU = clamp, .addressModeV = clamp, .addressModeW = clamp};
    vk::SamplerCreateInfo shadow = texel;
    shadow.magFilter = shadow.minFilter = vk::Filter::eLinear;
    vk::SamplerCreateInfo smooth = shadow;
    shadow.compareEnable = VK_TRUE;
    shadow.compareOp = vk::CompareOp::eGreaterOrEqual;
    smooth.mipmapMode = vk::SamplerMipmapMode::eLinear;
    smooth.maxLod = VK_LOD_CLAMP_NONE;
    vk::SamplerCreateInfo panorama = smooth;
    panorama.addressModeU = vk::SamplerAddressMode::eRepeat;
    vk::SamplerCreateInfo tiling = panorama;
    tiling.addressModeV = vk::SamplerAddressMode::eRepeat;
    std::vector<vk::raii::Sampler> samplers;
    for (const auto& info : {texel, smooth, panorama, shadow, tiling}) samplers.push_back(device.createSampler(info));
    return samplers;
}

}  // namespace

Context::Context(const DeviceOptions& options)
    : driver(options),
      physical(choose(driver, options)),
      info(describe(physical)),
      limits(limits_of(physical)),
      queue_family(options.host != nullptr ? options.host->queue_family : find_queue_family(physical).value_or(0)),
      device(open(physical, queue_family, options), options.host != nullptr),
      queue(options.host != nullptr ? vk::Queue(options.host->queue) : *device.getQueue(queue_family, 0)),
      allocator(physical, device),
      scene_layout(make_scene_layout(device)),
      pass_layout(make_pass_layout(device)),
      pipeline_layout(make_pipeline_layout(device, {*scene_layout, *pass_layout})),
      pass_samplers(make_pass_samplers(device)) {
    if (const std::uint32_t bits = physical.getQueueFamilyProperties()[queue_family].timestampValidBits; bits > 0) {
        milliseconds_a_tick = physical.getProperties().limits.timestampPeriod * 1e-6;
        timestamp_mask = ~std::uint64_t{0} >> (64 - bits);
    }
}

vk::DescriptorSet Context::allocate_set(vk::DescriptorPool pool, vk::DescriptorSetLayout layout,
                                        const vk::DescriptorSetVariableDescriptorCountAllocateInfo* length) const {
    return device
        .allocateDescriptorSets(
            {.pNext = length, .descriptorPool = pool, .descriptorSetCount = 1, .pSetLayouts = &layout})
        .front()
        .release();
}

void Context::retire(std::unique_ptr<Retirable> object) noexcept {
    if (frames_complete == frames_begun) return;
    object->last_frame = frames_begun;
    std::unique_ptr<Retirable>& end = oldest_retired ? newest_retired->next_retired : oldest_retired;
    end = std::move(object);
    newest_retired = end.get();
}

void Context::complete(std::uint64_t frame) {
    frames_complete = std::max(frames_complete, frame);
    while (oldest_retired && oldest_retired->last_frame <= frames_complete)
        oldest_retired = std::move(oldest_retired->next_retired);
}

}  // namespace highvane::gpu
