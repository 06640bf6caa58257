// What a host engine brings: a Vulkan device of its own, images and a pass. Any validation message fails the test.
#pragma once

#include <highvane/renderer.h>
#include <highvane/vulkan.h>

#include <functional>
#include <vector>

namespace highvane::test {

/// The instance extensions that `headless_surface` needs.
inline const std::vector<std::string> surface_extensions{VK_KHR_SURFACE_EXTENSION_NAME,
                                                         VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME};

/// Whether a driver offers them.
bool has_headless_surfaces();
VkSurfaceKHR headless_surface(VkInstance instance);

/// Runs what it was given in reverse order, when it ends.
class Cleanup {
public:
    Cleanup() = default;
    Cleanup(const Cleanup&) = delete;
    Cleanup& operator=(const Cleanup&) = delete;
    ~Cleanup();

    void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

private:
    std::vector<std::function<void()>> steps_;
};

class Host {
public:
    enum class Display : std::uint8_t { none, surfaces, swapchains };
    explicit Host(Display display = Display::none);

    [[nodiscard]] const vulkan::Device& device() const { return device_; }

    /// A new command buffer that is being recorded.
    VkCommandBuffer begin();
    void submit(VkCommandBuffer commands) const;
    void wait() const;

    /// It is left ready for `read`. `size` is that of the given level.
    vulkan::Target image(Size size, VkFormat format = VK_FORMAT_R8G8B8A8_SRGB, std::uint32_t level = 0,
                         std::uint32_t layer = 0);
    /// The bytes as they are stored, whatever the format.
    Image read(const vulkan::Target& target);

private:
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);

    vulkan::Device device_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    Cleanup cleanup_;
};

/// A pass that draws marker.vert's square, and tests and writes depth. It must outlive the frames that it is in.
class Marker {
public:
    explicit Marker(VkDevice device);

    void draw(const vulkan::PassContext& context, Position center);

private:
    VkPipeline make_pipeline(const vulkan::PassContext& context);

    VkDevice device_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    Cleanup cleanup_;
};

}  // namespace highvane::test
