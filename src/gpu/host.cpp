#include "gpu/host.h"

#include "core/fail.h"
#include "gpu/native/recording.h"
#include "gpu/native/requirements.h"
#include "gpu/native/translate.h"

namespace highvane {
namespace gpu {
namespace {

/// Calls `work` with one of the host's physical devices.
template <class Work>
auto with_physical(VkInstance instance, VkPhysicalDevice physical, const Work& work) {
    if (physical == VK_NULL_HANDLE) fail("the physical device is null");
    const vulkan::Device host{.instance = instance};
    const Driver driver({.host = &host});
    return work(vk::raii::PhysicalDevice(driver.instance(), physical));
}

}  // namespace

vulkan::Device handles_of(const Device& device) {
    const Context& context = device.context();
    return {*context.driver.instance(), *context.physical, *context.device, context.queue_family, context.queue};
}

PFN_vkGetInstanceProcAddr loader_of(const Device& device) {
    return device.context().driver.loader();
}

VkCommandBuffer commands_of(const Frame& frame) {
    return **frame.recording().commands;
}

vulkan::Attachment attachment_of(const Texture& texture) {
    return {texture.native().image, texture.native().parts.front(),
            static_cast<VkFormat>(to_vulkan(texture.description().format))};
}

void check(const vulkan::Target& target, const Device& device) {
    if (target.image == VK_NULL_HANDLE || target.view == VK_NULL_HANDLE) fail("the target needs an image and a view");
    if (target_format(vk::Format(target.format)) == Format::none)
        fail("the target's format, {}, cannot be drawn into", vk::to_string(vk::Format(target.format)));
    if (target.layout_after == VK_IMAGE_LAYOUT_UNDEFINED) fail("the target's layout_after is undefined");
    const auto [width, height] = target.size;
    if (std::min(width, height) == 0 || std::max(width, height) > device.limits().image_side)
        fail("the target is {}x{}, and each side must be from 1 to {}", width, height, device.limits().image_side);
}

void borrow(Frame& frame, const vulkan::Target& target, const std::function<void(const Texture&)>& draw) {
    const vk::ImageSubresourceRange range{vk::ImageAspectFlagBits::eColor, target.level, 1, target.layer, 1};
    const auto pass_on = [&](Access before, Access after, vk::ImageLayout from, vk::ImageLayout to) {
        vk::ImageMemoryBarrier2 barrier = to_vulkan({before, after}, target.image, range);
        barrier.oldLayout = from;
        barrier.newLayout = to;
        frame.recording().commands->pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
    };
    const vk::ImageLayout ours = to_vulkan(Layout::attachment);
    pass_on(Access::anything, Access::color_target, vk::ImageLayout(target.layout_before), ours);
    draw({frame.device(),
          {.size = target.size, .format = target_format(vk::Format(target.format)), .source = TextureSource::drawing},
          std::make_unique<NativeTexture>(target.image, target.view, range)});
    pass_on(Access::color_target, Access::anything, ours, vk::ImageLayout(target.layout_after));
}

}  // namespace gpu

DeviceInfo vulkan::describe(VkInstance instance, VkPhysicalDevice physical_device) {
    return gpu::with_physical(instance, physical_device, gpu::describe);
}

void vulkan::enable_features(VkInstance instance, VkPhysicalDevice physical_device, const Features& features) {
    if (features.core == nullptr || features.vulkan12 == nullptr || features.vulkan13 == nullptr)
        fail("all three structs of features are needed, and one is null");
    // Vulkan-Hpp's structs are laid out as the C ones, and are meant to be used this way.
    const gpu::FeatureSets sets{reinterpret_cast<vk::PhysicalDeviceFeatures*>(features.core),
                                reinterpret_cast<vk::PhysicalDeviceVulkan12Features*>(features.vulkan12),
                                reinterpret_cast<vk::PhysicalDeviceVulkan13Features*>(features.vulkan13)};
    gpu::with_physical(instance, physical_device, [&](const auto& device) { gpu::enable_features(device, sets); });
}

}  // namespace highvane
