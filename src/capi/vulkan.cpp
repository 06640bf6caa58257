// The part of the C API that names Vulkan's types.
#include "capi/links.h"

using namespace highvane;
using namespace highvane::capi;

DEFINE_DESCRIPTION(hv_vulkan_device, vulkan::Device)
DEFINE_DESCRIPTION(hv_vulkan_target, vulkan::Target)

hv_status hv_vulkan_describe(VkInstance instance, VkPhysicalDevice physical_device, hv_device_info* info) {
    return guarded([&] { write_kept(GETTER_WRITER, AT(info), vulkan::describe(instance, physical_device)); });
}

hv_status hv_vulkan_enable_features(VkInstance instance, VkPhysicalDevice physical_device,
                                    VkPhysicalDeviceFeatures* core, VkPhysicalDeviceVulkan12Features* vulkan12,
                                    VkPhysicalDeviceVulkan13Features* vulkan13) {
    return guarded([&] { vulkan::enable_features(instance, physical_device, {core, vulkan12, vulkan13}); });
}

hv_status hv_vulkan_device_of(const hv_renderer* renderer, hv_vulkan_device* device) {
    return guarded([&] { write(GETTER_WRITER, AT(device), vulkan::device_of(AT(renderer))); });
}

hv_status hv_vulkan_loader_of(const hv_renderer* renderer, PFN_vkGetInstanceProcAddr* loader) {
    return guarded([&] { AT(loader) = vulkan::loader_of(AT(renderer)); });
}

hv_status hv_vulkan_create_window(hv_renderer* renderer, VkSurfaceKHR surface, hv_size size, hv_window** window) {
    return guarded([&] {
        hv_window*& made = AT(window);
        made = new hv_window{vulkan::create_window(AT(renderer), surface, twin(size))};
    });
}

hv_status hv_vulkan_begin_recording(hv_renderer* renderer, VkCommandBuffer commands) {
    return guarded([&] { vulkan::begin_recording(AT(renderer), commands); });
}

hv_status hv_vulkan_end_recording(hv_renderer* renderer, hv_ticket* ticket) {
    return guarded([&] {
        hv_ticket& given = AT(ticket);
        give(&given, vulkan::end_recording(AT(renderer)));
    });
}

hv_status hv_vulkan_complete(hv_renderer* renderer, hv_ticket ticket) {
    return guarded([&] { vulkan::complete(AT(renderer), twin(ticket)); });
}

hv_status hv_vulkan_abandon(hv_renderer* renderer, hv_ticket ticket) {
    return guarded([&] { vulkan::abandon(AT(renderer), twin(ticket)); });
}

hv_status hv_vulkan_draw(hv_renderer* renderer, const hv_placement* placements, size_t count,
                         const hv_vulkan_target* target) {
    return guarded(
        [&] { vulkan::draw(AT(renderer), read_list<Placement>(placements, count), read<vulkan::Target>(AT(target))); });
}

hv_status hv_vulkan_set_pass(hv_view* view, hv_pass_point point,
                             void (*record)(void* user, const hv_pass_context* context), void* user) {
    return guarded([&] {
        std::function<void(const vulkan::PassContext&)> pass;
        if (record != nullptr) {
            pass = [=](const vulkan::PassContext& context) {
                hv_pass_context described{};
                Writer()(described, context);
                record(user, &described);
            };
        }
        vulkan::set_pass(AT(view), enum_of<vulkan::PassPoint>(point), std::move(pass));
    });
}
