// Stands for the engine that you already have: a Vulkan 1.3 device, a command buffer and an image to draw into.
// It knows nothing of highvane.
#pragma once

#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>
#include <vector>

namespace host {

struct Features {
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan13Features vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

class Engine {
public:
    using Choose = VkPhysicalDevice (*)(VkInstance, std::span<const VkPhysicalDevice>, Features& wanted);
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

    Engine(Choose choose, VkExtent2D size);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    VkCommandBuffer begin_frame();
    /// Submits the frame, waits for it, and returns the pixels of `image`, which it left as a transfer source.
    std::vector<std::uint8_t> finish_frame();

    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkDevice device{};
    std::uint32_t family = 0;
    VkQueue queue{};
    VkImage image{};
    VkImageView image_view{};

private:
    void open_device(Choose choose);
    void make_image();
    void make_pixels();
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);

    VkExtent3D extent_;
    VkDeviceSize byte_count_;
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
    VkBuffer pixels_{};
    VkDeviceMemory image_memory_{}, pixel_memory_{};
};

}  // namespace host
