#include "host_engine.h"

#include <stdexcept>
#include <string>

namespace host {
namespace {

void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan failed with error " + std::to_string(result));
}

template <class Item, class Owner, class Result>
std::vector<Item> list(Result(VKAPI_PTR* enumerate)(Owner, std::uint32_t*, Item*), Owner owner) {
    std::uint32_t count = 0;
    enumerate(owner, &count, nullptr);
    std::vector<Item> items(count);
    enumerate(owner, &count, items.data());
    return items;
}

}  // namespace

Engine::Engine(Choose choose, VkExtent2D size)
    : extent_{size.width, size.height, 1}, byte_count_(VkDeviceSize{4} * size.width * size.height) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance));
    open_device(choose);
    make_image();
    make_pixels();

    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    check(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo commands{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device, &commands, &commands_));
}

Engine::~Engine() {
    vkDeviceWaitIdle(device);
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyBuffer(device, pixels_, nullptr);
    vkDestroyImageView(device, image_view, nullptr);
    vkDestroyImage(device, image, nullptr);
    vkFreeMemory(device, pixel_memory_, nullptr);
    vkFreeMemory(device, image_memory_, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
}

void Engine::open_device(Choose choose) {
    Features features;
    features.vulkan12.pNext = &features.vulkan13;
    physical_device = choose(instance, list(vkEnumeratePhysicalDevices, instance), features);

    constexpr VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families = list(vkGetPhysicalDeviceQueueFamilyProperties, physical_device);
    while ((families.at(family).queueFlags & both) != both) ++family;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.vulkan12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queues,
                                  .pEnabledFeatures = &features.core};
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    vkGetDeviceQueue(device, family, 0, &queue);
}

void Engine::make_image() {
    const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                 .imageType = VK_IMAGE_TYPE_2D,
                                 .format = format,
                                 .extent = extent_,
                                 .mipLevels = 1,
                                 .arrayLayers = 1,
                                 .samples = VK_SAMPLE_COUNT_1_BIT,
                                 .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    check(vkCreateImage(device, &info, nullptr, &image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, image, &needs);
    image_memory_ = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device, image, image_memory_, 0));

    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    check(vkCreateImageView(device, &view, nullptr, &image_view));
}

void Engine::make_pixels() {
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = byte_count_, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check(vkCreateBuffer(device, &info, nullptr, &pixels_));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, pixels_, &needs);
    pixel_memory_ = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device, pixels_, pixel_memory_, 0));
}

VkDeviceMemory Engine::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &offered);
    std::uint32_t type = 0;  // Vulkan promises one for each of the two uses here.
    while ((needs.memoryTypeBits >> type & 1) == 0 || (offered.memoryTypes[type].propertyFlags & flags) != flags)
        ++type;
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
    VkDeviceMemory memory{};
    check(vkAllocateMemory(device, &info, nullptr, &memory));
    return memory;
}

VkCommandBuffer Engine::begin_frame() {
    check(vkResetCommandPool(device, pool_, 0));
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &info));
    return commands_;
}

std::vector<std::uint8_t> Engine::finish_frame() {
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = extent_};
    vkCmdCopyImageToBuffer(commands_, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels_, 1, &copy);
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands_));
    const VkSubmitInfo submit{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));

    void* mapped = nullptr;
    check(vkMapMemory(device, pixel_memory_, 0, VK_WHOLE_SIZE, 0, &mapped));
    const auto* first = static_cast<const std::uint8_t*>(mapped);
    std::vector<std::uint8_t> bytes(first, first + byte_count_);
    vkUnmapMemory(device, pixel_memory_);
    return bytes;
}

}  // namespace host
