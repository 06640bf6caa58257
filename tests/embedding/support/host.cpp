#include "embedding/support/host.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

namespace highvane::test {
namespace {

void expect_success(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("Vulkan returned " + std::to_string(result));
}

/// Makes an object of a device, and has it destroyed in the end.
template <class Object, class Info>
Object made(VkDevice device, Cleanup& cleanup,
            VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Object*),
            void (*destroy)(VkDevice, Object, const VkAllocationCallbacks*), const Info& info) {
    Object object{};
    expect_success(create(device, &info, nullptr, &object));
    cleanup.add([=] { destroy(device, object, nullptr); });
    return object;
}

VkBool32 fail_test(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                   const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
    ADD_FAILURE() << data->pMessage;
    return VK_FALSE;
}

#define FUNCTION_OF(instance, name) reinterpret_cast<PFN_##name>(vkGetInstanceProcAddr(instance, #name))

VkInstance validated_instance(bool surfaces, Cleanup& cleanup) {
    std::vector<const char*> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    for (const std::string& name : surface_extensions) {
        if (surfaces) extensions.push_back(name.c_str());
    }
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronisation};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = &checks,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = 1,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance{};
    expect_success(vkCreateInstance(&info, nullptr, &instance));
    cleanup.add([=] { vkDestroyInstance(instance, nullptr); });

    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = fail_test};
    VkDebugUtilsMessengerEXT messenger{};
    expect_success(FUNCTION_OF(instance, vkCreateDebugUtilsMessengerEXT)(instance, &listener, nullptr, &messenger));
    cleanup.add([=] { FUNCTION_OF(instance, vkDestroyDebugUtilsMessengerEXT)(instance, messenger, nullptr); });
    return instance;
}

/// The one that a headless renderer takes, so that their pictures can be compared.
VkPhysicalDevice best_device(VkInstance instance) {
    std::array<VkPhysicalDevice, 16> devices{};
    auto count = static_cast<std::uint32_t>(devices.size());
    expect_success(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
    return std::ranges::min(std::span(devices).first(count), {}, [&](VkPhysicalDevice device) {
        const DeviceInfo info = vulkan::describe(instance, device);
        return std::pair(!info.usable(), info.kind);
    });
}

struct MarkerPush {
    std::array<float, 16> to_clip;
    Vec4 center;
};

}  // namespace

bool has_headless_surfaces() {
    std::uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vkEnumerateInstanceExtensionProperties(nullptr, &count, offered.data());
    return std::ranges::any_of(offered, [](const auto& each) { return each.extensionName == surface_extensions[1]; });
}

VkSurfaceKHR headless_surface(VkInstance instance) {
    const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    VkSurfaceKHR surface{};
    expect_success(FUNCTION_OF(instance, vkCreateHeadlessSurfaceEXT)(instance, &info, nullptr, &surface));
    return surface;
}

Cleanup::~Cleanup() {
    for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
}

Host::Host(Display display) {
    device_.instance = validated_instance(display != Display::none, cleanup_);
    device_.physical_device = best_device(device_.instance);
    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v12};
    vulkan::enable_features(device_.instance, device_.physical_device, {&features.features, &v12, &v13});

    const float priority = 1;
    const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = display == Display::swapchains ? 1U : 0U,
                                  .ppEnabledExtensionNames = &swapchain};
    expect_success(vkCreateDevice(device_.physical_device, &info, nullptr, &device_.device));
    cleanup_.add([device = device_.device] { vkDestroyDevice(device, nullptr); });
    vkGetDeviceQueue(device_.device, 0, 0, &device_.queue);
    pool_ = made(device_.device, cleanup_, vkCreateCommandPool, vkDestroyCommandPool,
                 {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
}

VkCommandBuffer Host::begin() {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
    VkCommandBuffer commands{};
    expect_success(vkAllocateCommandBuffers(device_.device, &info, &commands));
    const VkCommandBufferBeginInfo start{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    expect_success(vkBeginCommandBuffer(commands, &start));
    return commands;
}

void Host::submit(VkCommandBuffer commands) const {
    expect_success(vkEndCommandBuffer(commands));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    expect_success(vkQueueSubmit(device_.queue, 1, &info, VK_NULL_HANDLE));
}

void Host::wait() const {
    expect_success(vkQueueWaitIdle(device_.queue));
}

VkDeviceMemory Host::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties offered{};
    vkGetPhysicalDeviceMemoryProperties(device_.physical_device, &offered);
    std::uint32_t type = 0;
    while ((needs.memoryTypeBits >> type & 1U) == 0 ||
           (offered.memoryTypes[type].propertyFlags & properties) != properties)
        ++type;
    return made(device_.device, cleanup_, vkAllocateMemory, vkFreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
}

vulkan::Target Host::image(Size size, VkFormat format, std::uint32_t level, std::uint32_t layer) {
    VkImage image = made(device_.device, cleanup_, vkCreateImage, vkDestroyImage,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = format,
                          .extent = {size.width << level, size.height << level, 1},
                          .mipLevels = level + 1,
                          .arrayLayers = layer + 1,
                          .samples = VK_SAMPLE_COUNT_1_BIT,
                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_.device, image, &needs);
    expect_success(vkBindImageMemory(device_.device, image, allocate(needs, 0), 0));
    VkImageView view = made(device_.device, cleanup_, vkCreateImageView, vkDestroyImageView,
                            {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                             .image = image,
                             .viewType = VK_IMAGE_VIEW_TYPE_2D,
                             .format = format,
                             .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, layer, 1}});
    return {image, view, format, size, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, level, layer};
}

Image Host::read(const vulkan::Target& target) {
    const auto [width, height] = target.size;
    const std::size_t size = std::size_t{width} * height * (target.format == VK_FORMAT_R16G16B16A16_SFLOAT ? 8 : 4);
    VkBuffer buffer =
        made(device_.device, cleanup_, vkCreateBuffer, vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_.device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    expect_success(vkBindBufferMemory(device_.device, buffer, memory, 0));

    VkCommandBuffer commands = begin();
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, target.level, target.layer, 1},
                                   .imageExtent = {width, height, 1}};
    vkCmdCopyImageToBuffer(commands, target.image, target.layout_after, buffer, 1, &region);
    const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    submit(commands);
    wait();

    void* bytes = nullptr;
    expect_success(vkMapMemory(device_.device, memory, 0, size, 0, &bytes));
    Image image{.size = target.size, .bytes = std::vector<std::uint8_t>(size)};
    std::memcpy(image.bytes.data(), bytes, size);
    return image;
}

Marker::Marker(VkDevice device) : device_(device) {
    const VkPushConstantRange push{VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(MarkerPush)};
    layout_ = made(device_, cleanup_, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                   {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                    .pushConstantRangeCount = 1,
                    .pPushConstantRanges = &push});
}

VkPipeline Marker::make_pipeline(const vulkan::PassContext& context) {
    const auto stage = [&](VkShaderStageFlagBits which, const std::vector<std::uint32_t>& code) {
        VkShaderModule shader =
            made(device_, cleanup_, vkCreateShaderModule, vkDestroyShaderModule,
                 {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, std::span(code).size_bytes(), code.data()});
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, which, shader, "main"};
    };
    const std::vector<std::uint32_t> vertex_code{
#include "marker.vert.inc"
    };
    const std::vector<std::uint32_t> fragment_code{
#include "marker.frag.inc"
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex_code),
                            stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment_code)};
    const VkPipelineRenderingCreateInfo formats{
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1, &context.color.format, context.depth.format};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const auto [width, height] = context.size;
    const VkViewport viewport{0, 0, static_cast<float>(width), static_cast<float>(height), 0, 1};
    const VkRect2D scissor{{}, {width, height}};
    const VkPipelineViewportStateCreateInfo area{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, context.samples};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState all_channels{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = 1,
                                                    .pAttachments = &all_channels};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats,
                                            .stageCount = 2,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &area,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .layout = layout_};
    VkPipeline pipeline{};
    expect_success(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    cleanup_.add([device = device_, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
    return pipeline;
}

void Marker::draw(const vulkan::PassContext& context, Position center) {
    const auto kept = [](const vulkan::Attachment& attachment) {
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = attachment.view,
                                         .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                         .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                         .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    };
    const VkRenderingAttachmentInfo color = kept(context.color);
    const VkRenderingAttachmentInfo depth = kept(context.depth);
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{}, {context.size.width, context.size.height}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color,
                                    .pDepthAttachment = &depth};
    const auto single = [](double value) { return static_cast<float>(value); };
    MarkerPush push{.center = {single(center.x - context.eye.x), single(center.y - context.eye.y),
                               single(center.z - context.eye.z)}};
    std::ranges::transform(context.to_clip, push.to_clip.begin(), single);

    vkCmdBeginRendering(context.commands, &rendering);
    vkCmdBindPipeline(context.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, make_pipeline(context));
    vkCmdPushConstants(context.commands, layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof push, &push);
    vkCmdDraw(context.commands, 4, 1, 0, 0);
    vkCmdEndRendering(context.commands);
}

}  // namespace highvane::test
