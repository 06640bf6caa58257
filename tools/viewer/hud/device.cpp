#include "viewer/hud/device.h"

#include <highvane/error.h>

#include <string>

namespace highvane::tools::viewer {

void require_success(VkResult result) {
    if (result != VK_SUCCESS)
        throw Error("the HUD cannot be drawn: Vulkan gave error " + std::to_string(result), Error::Kind::device);
}

HudDevice::HudDevice(const Renderer& renderer) : handles(vulkan::device_of(renderer)) {
    const PFN_vkGetInstanceProcAddr load = vulkan::loader_of(renderer);
#define HIGHVANE_LOAD(name) name = reinterpret_cast<PFN_##name>(load(handles.instance, #name));
    HIGHVANE_HUD_FUNCTIONS(HIGHVANE_LOAD)
#undef HIGHVANE_LOAD
}

HostBuffer HudDevice::make_buffer(std::size_t size) const {
    HostBuffer made;
    made.buffer =
        make(vkCreateBuffer,
             VkBufferCreateInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = size,
                                .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                         VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT},
             vkDestroyBuffer);
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(handles.device, made.buffer.get(), &needs);
    VkPhysicalDeviceMemoryProperties memories{};
    vkGetPhysicalDeviceMemoryProperties(handles.physical_device, &memories);
    // Vulkan promises such a type for every buffer.
    constexpr VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 || (memories.memoryTypes[type].propertyFlags & wanted) != wanted)
        ++type;

    const VkMemoryAllocateFlagsInfo addressed{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    made.memory =
        make(vkAllocateMemory,
             VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &addressed, needs.size, type}, vkFreeMemory);
    require_success(vkBindBufferMemory(handles.device, made.buffer.get(), made.memory.get(), 0));
    void* bytes = nullptr;
    require_success(vkMapMemory(handles.device, made.memory.get(), 0, size, 0, &bytes));
    made.bytes = {static_cast<std::byte*>(bytes), size};
    const VkBufferDeviceAddressInfo buffer{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, made.buffer.get()};
    made.address = vkGetBufferDeviceAddress(handles.device, &buffer);
    return made;
}

}  // namespace highvane::tools::viewer
