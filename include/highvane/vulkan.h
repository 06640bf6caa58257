// All of the API that names Vulkan's types: windows, running on the host's own device, and the host's own passes.
// docs/embedding.md is the guide. Handles must come from the system's Vulkan loader.
#pragma once

#include <highvane/device.h>
#include <highvane/window.h>

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <span>

namespace highvane {
class Renderer;
}

namespace highvane::vulkan {

/// A Vulkan 1.3 device. One of the host's, given in `RendererOptions::host_device`, must have `enable_features`' on,
/// and outlive the renderer with its views and windows.
struct Device {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    std::uint32_t queue_family = 0;  ///< One that both draws and computes.
    /// The library submits to it, and waits for it, only during calls that the host makes outside a recording.
    VkQueue queue = VK_NULL_HANDLE;
};

struct Features {
    VkPhysicalDeviceFeatures* core = nullptr;
    VkPhysicalDeviceVulkan12Features* vulkan12 = nullptr;
    VkPhysicalDeviceVulkan13Features* vulkan13 = nullptr;
};

/// What a device of the host's instance lacks, if anything.
HIGHVANE_API DeviceInfo describe(VkInstance instance, VkPhysicalDevice physical_device);
/// Turns on what highvane needs, and the optional features that it uses where the device has them. It turns nothing
/// off, and no extension is needed.
HIGHVANE_API void enable_features(VkInstance instance, VkPhysicalDevice physical_device, const Features& features);

/// For making a surface, or the pipelines of a pass.
HIGHVANE_API Device device_of(const Renderer& renderer);
HIGHVANE_API PFN_vkGetInstanceProcAddr loader_of(const Renderer& renderer);

/// The window takes the surface over, even if this fails. The renderer needs `RendererOptions::window_extensions`, or a
/// host's device with VK_KHR_swapchain.
HIGHVANE_API Window create_window(Renderer& renderer, VkSurfaceKHR surface, Size size);

/// Stands for all that was recorded up to an `end_recording`.
enum class Ticket : std::uint64_t {};

/// Until `end_recording`, `Renderer::render`, `Renderer::prepare` and `draw` record into `commands` and submit nothing.
/// It is a primary command buffer of the device's queue family, outside any render pass. Its bound state is lost.
///
/// Submit what was recorded exactly once, in the order of recording, to the device's queue, and before any other call
/// that uses that queue.
HIGHVANE_API void begin_recording(Renderer& renderer, VkCommandBuffer commands);
/// @throws Error if a call failed half way through its commands. The recording then counts as abandoned.
HIGHVANE_API Ticket end_recording(Renderer& renderer);
/// Says that the device has executed a recording, and so all before it. That frees what they held, and brings in their
/// statistics. At most 256 frames may wait for this.
HIGHVANE_API void complete(Renderer& renderer, Ticket ticket);
/// Says that a recording will never be submitted, nor any after it. The next frame uploads its scene afresh.
HIGHVANE_API void abandon(Renderer& renderer, Ticket ticket);

/// One level and layer of an image with one sample, made for use as a colour attachment.
struct Target {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    /// R8G8B8A8 or B8G8R8A8 (UNORM or SRGB) and A2B10G10R10 get sRGB values; R16G16B16A16_SFLOAT gets linear ones.
    VkFormat format = VK_FORMAT_UNDEFINED;
    Size size{};
    /// From UNDEFINED, it is first cleared to black with no alpha. Otherwise the views go over what it holds.
    VkImageLayout layout_before = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout layout_after = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    std::uint32_t level = 0;
    std::uint32_t layer = 0;
};

/// Draws the last frames of some views into the host's image, between two barriers that cover all stages and accesses.
HIGHVANE_API void draw(Renderer& renderer, std::span<const Placement> placements, const Target& target);

enum class PassPoint : std::uint8_t {
    /// Colour is linear light times `exposure`, premultiplied, in halves. Both images have the samples of `msaa`.
    after_opaque,
    /// Colour is the finished sRGB picture. Both images have one sample.
    after_tone_mapping,
};

struct Attachment {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkFormat format = VK_FORMAT_UNDEFINED;
};

/// The images are in VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, ready to be drawn into, and no rendering has begun. Leave them
/// that way. They can also be sampled or copied, after a barrier of your own, and may differ from frame to frame.
struct PassContext {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    Attachment color{};
    Attachment depth{};  ///< Of the world layer. It is reversed, so test with GREATER_OR_EQUAL.
    Size size{};
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    Position eye{};
    Matrix to_clip{};  ///< From a position in the world less `eye`, to Vulkan's clip space.
    float exposure = 1;
};

/// `record` is called during each `Renderer::render` into the view, and must not call the renderer. Outside a
/// recording, all but the view's last two frames have finished by then. An empty function removes the pass.
HIGHVANE_API void set_pass(View& view, PassPoint point, std::function<void(const PassContext&)> record);

}  // namespace highvane::vulkan
