// Draws on the host's own Vulkan device, through its command buffer and into its image, and adds a pass of its own.
// host_device MODEL.gltf OUT.png gives the picture of first_picture.cpp, under a health bar.
#include <highvane/vulkan.h>
#include <highvane/highvane.hpp>

#include "host_engine.h"

#include <cstdio>

namespace {

namespace vulkan = highvane::vulkan;

/// Takes the first device that highvane can use, and turns on what it needs besides the host's own features.
VkPhysicalDevice choose_device(VkInstance instance, std::span<const VkPhysicalDevice> devices, host::Features& wanted) {
    for (VkPhysicalDevice device : devices) {
        if (!vulkan::describe(instance, device).usable()) continue;
        vulkan::enable_features(instance, device, {&wanted.core, &wanted.vulkan12, &wanted.vulkan13});
        return device;
    }
    throw highvane::Error("no device will do; `highvane devices` says what each lacks");
}

/// The host's pass. One that draws into the world would also attach `pass.depth`, and project with `pass.to_clip`.
void draw_health_bar(const vulkan::PassContext& pass) {
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = pass.color.view,
                                          .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {.extent = {pass.size.width, pass.size.height}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color};
    const VkClearAttachment green{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .clearValue = {.color = {{0, 1, 0, 1}}}};
    const VkClearRect bar{.rect = {{20, 20}, {200, 12}}, .layerCount = 1};
    vkCmdBeginRendering(pass.commands, &rendering);
    vkCmdClearAttachments(pass.commands, 1, &green, 1, &bar);
    vkCmdEndRendering(pass.commands);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw highvane::Error("usage: host_device MODEL.gltf OUT.png");

    highvane::Scene scene;
    scene.add_instance({.model = scene.add_model(highvane::load_gltf(argv[1]))});
    scene.set_lighting({.sun = highvane::Sun{.direction = {0, -1, -1}, .intensity = 3},
                        .ambient = {0.2F, 0.2F, 0.2F},
                        .background = {0.1F, 0.3F, 0.7F}});

    constexpr highvane::Size size{640, 360};
    host::Engine engine(choose_device, {size.width, size.height});  // It must outlive the renderer and the view.
    const vulkan::Device device{engine.instance, engine.physical_device, engine.device, engine.family, engine.queue};
    highvane::Renderer renderer({.host_device = &device});
    highvane::View view = renderer.create_view({.size = size});
    vulkan::set_pass(view, vulkan::PassPoint::after_tone_mapping, draw_health_bar);

    // One frame. The library submits nothing: its work goes wherever the host's command buffer does.
    vulkan::begin_recording(renderer, engine.begin_frame());
    renderer.render(scene, view, {.position = {2, 1.5, 2.5}, .target = {0, 0.4, 0}});
    vulkan::draw(renderer, std::array{highvane::Placement{&view}},
                 {.image = engine.image,
                  .view = engine.image_view,
                  .format = host::Engine::format,
                  .size = size,
                  .layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
    const vulkan::Ticket ticket = vulkan::end_recording(renderer);
    const highvane::Image picture{.size = size, .bytes = engine.finish_frame()};
    vulkan::complete(renderer, ticket);  // A game does this when it next finds that frame's fence signalled.

    highvane::save_png(picture, argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
