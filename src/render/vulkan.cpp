#include <highvane/vulkan.h>

#include "gpu/host.h"
#include "render/engine.h"

namespace highvane::vulkan {

Device device_of(const Renderer& renderer) {
    return gpu::handles_of(Internals::of(renderer)->device());
}

PFN_vkGetInstanceProcAddr loader_of(const Renderer& renderer) {
    return gpu::loader_of(Internals::of(renderer)->device());
}

Window create_window(Renderer& renderer, VkSurfaceKHR surface, Size size) {
    return Internals::window(Internals::of(renderer)->submitter().on_device(
        [&] { return std::make_unique<render::WindowHandle>(Internals::of(renderer), surface, size); }));
}

void begin_recording(Renderer& renderer, VkCommandBuffer commands) {
    Internals::of(renderer)->submitter().begin_recording(commands);
}

Ticket end_recording(Renderer& renderer) {
    return Internals::of(renderer)->submitter().end_recording();
}

void complete(Renderer& renderer, Ticket ticket) {
    Internals::of(renderer)->submitter().complete(ticket);
}

void abandon(Renderer& renderer, Ticket ticket) {
    Internals::of(renderer)->submitter().abandon(ticket);
}

void draw(Renderer& renderer, std::span<const Placement> placements, const Target& target) {
    render::Engine& engine = *Internals::of(renderer);
    gpu::check(target, engine.device());
    engine.compose(engine.pictures_of(placements), target,
                   target.layout_before == VK_IMAGE_LAYOUT_UNDEFINED ? std::optional(Vec4{}) : std::nullopt);
}

void set_pass(View& view, PassPoint point, std::function<void(const PassContext&)> record) {
    if (point > PassPoint::after_tone_mapping) fail("the point of the pass is not a PassPoint");
    Internals::of(view).setup.passes.at(static_cast<std::size_t>(point)) = std::move(record);
}

}  // namespace highvane::vulkan
