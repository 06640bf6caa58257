// The renderer's Vulkan device, as the HUD uses it. Its functions come from the renderer's loader: a program that
// linked them would not start on a machine without Vulkan.
#pragma once

#include <highvane/vulkan.h>

#include <cstddef>
#include <memory>
#include <span>

// clang-format off
#define HIGHVANE_HUD_FUNCTIONS(F) \
    F(vkGetPhysicalDeviceMemoryProperties) F(vkDeviceWaitIdle) \
    F(vkCreateBuffer) F(vkDestroyBuffer) F(vkGetBufferMemoryRequirements) F(vkGetBufferDeviceAddress) \
    F(vkAllocateMemory) F(vkFreeMemory) F(vkBindBufferMemory) F(vkMapMemory) \
    F(vkCreateShaderModule) F(vkDestroyShaderModule) F(vkCreatePipelineLayout) F(vkDestroyPipelineLayout) \
    F(vkCreateGraphicsPipelines) F(vkDestroyPipeline) \
    F(vkCmdBeginRendering) F(vkCmdEndRendering) F(vkCmdBindPipeline) F(vkCmdPushConstants) F(vkCmdSetViewport) \
    F(vkCmdSetScissor) F(vkCmdBindVertexBuffers) F(vkCmdBindIndexBuffer) F(vkCmdDrawIndexed)
// clang-format on

namespace highvane::tools::viewer {

/// A Vulkan object with what destroys it.
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Mapped and coherent, for vertices, indices and reads by address.
struct HostBuffer {
    Owned<VkDeviceMemory> memory{};
    Owned<VkBuffer> buffer{};
    std::span<std::byte> bytes{};
    VkDeviceAddress address = 0;
};

/// @throws Error of kind `device` unless the call succeeded.
void require_success(VkResult result);

struct HudDevice {
    explicit HudDevice(const Renderer& renderer);

    /// `create` is called with where to put the handle, and `destroy` is its vkDestroy or vkFree function.
    template <class Handle>
    Owned<Handle> own(const auto& create,
                      void(VKAPI_PTR* destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
        Handle made = VK_NULL_HANDLE;
        require_success(create(&made));
        return {made, [destroy, device = handles.device](Handle handle) { destroy(device, handle, nullptr); }};
    }

    /// For the functions of the form vkCreateThing(device, info, allocator, thing).
    auto make(auto create, const auto& info, auto destroy) const {
        return own([&](auto* made) { return create(handles.device, &info, nullptr, made); }, destroy);
    }

    [[nodiscard]] HostBuffer make_buffer(std::size_t size) const;

    vulkan::Device handles;
#define HIGHVANE_DECLARE(name) PFN_##name name = nullptr;
    HIGHVANE_HUD_FUNCTIONS(HIGHVANE_DECLARE)
#undef HIGHVANE_DECLARE
};

}  // namespace highvane::tools::viewer
