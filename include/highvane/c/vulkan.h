/* The part of the C API that names Vulkan's types. highvane/vulkan.h states its rules. */
#ifndef HIGHVANE_C_VULKAN_H
#define HIGHVANE_C_VULKAN_H

#include <highvane/c/renderer.h>

#include <vulkan/vulkan_core.h>

HV_BEGIN

typedef struct hv_vulkan_device {
    size_t struct_size;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;
    VkQueue queue;
} hv_vulkan_device;
HV_DESCRIPTION(hv_vulkan_device);

HIGHVANE_API hv_status hv_vulkan_describe(VkInstance instance, VkPhysicalDevice physical_device, hv_device_info* info);
HIGHVANE_API hv_status hv_vulkan_enable_features(VkInstance instance, VkPhysicalDevice physical_device,
                                                 VkPhysicalDeviceFeatures* core,
                                                 VkPhysicalDeviceVulkan12Features* vulkan12,
                                                 VkPhysicalDeviceVulkan13Features* vulkan13);
HIGHVANE_API hv_status hv_vulkan_device_of(const hv_renderer* renderer, hv_vulkan_device* device);
HIGHVANE_API hv_status hv_vulkan_loader_of(const hv_renderer* renderer, PFN_vkGetInstanceProcAddr* loader);
HIGHVANE_API hv_status hv_vulkan_create_window(hv_renderer* renderer, VkSurfaceKHR surface, hv_size size,
                                               hv_window** window);

typedef struct hv_ticket {
    uint64_t number;
} hv_ticket;

HIGHVANE_API hv_status hv_vulkan_begin_recording(hv_renderer* renderer, VkCommandBuffer commands);
HIGHVANE_API hv_status hv_vulkan_end_recording(hv_renderer* renderer, hv_ticket* ticket);
HIGHVANE_API hv_status hv_vulkan_complete(hv_renderer* renderer, hv_ticket ticket);
HIGHVANE_API hv_status hv_vulkan_abandon(hv_renderer* renderer, hv_ticket ticket);

typedef struct hv_vulkan_target {
    size_t struct_size;
    VkImage image;
    VkImageView view;
    VkFormat format;
    hv_size size;
    VkImageLayout layout_before, layout_after;
    uint32_t level, layer;
} hv_vulkan_target;
HV_DESCRIPTION(hv_vulkan_target);

HIGHVANE_API hv_status hv_vulkan_draw(hv_renderer* renderer, const hv_placement* placements, size_t count,
                                      const hv_vulkan_target* target);

typedef uint32_t hv_pass_point;
enum { HV_AFTER_OPAQUE, HV_AFTER_TONE_MAPPING };

typedef struct hv_vulkan_attachment {
    VkImage image;
    VkImageView view;
    VkFormat format;
} hv_vulkan_attachment;

typedef struct hv_pass_context {
    size_t struct_size;
    VkCommandBuffer commands;
    hv_vulkan_attachment color, depth;
    hv_size size;
    VkSampleCountFlagBits samples;
    hv_position eye;
    hv_matrix to_clip;
    float exposure;
} hv_pass_context;

/* A null `record` removes the pass. */
HIGHVANE_API hv_status hv_vulkan_set_pass(hv_view* view, hv_pass_point point,
                                          void (*record)(void* user, const hv_pass_context* context), void* user);

HV_END

#endif
