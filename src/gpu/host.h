// Between this layer's objects and the Vulkan handles that a host has.
#pragma once

#include <highvane/vulkan.h>

#include "gpu/frame.h"

#include <functional>

namespace highvane::gpu {

vulkan::Device handles_of(const Device& device);
PFN_vkGetInstanceProcAddr loader_of(const Device& device);
VkCommandBuffer commands_of(const Frame& frame);
/// The first layer of a texture that is drawn into.
vulkan::Attachment attachment_of(const Texture& texture);

/// @throws Error if it cannot be drawn into.
void check(const vulkan::Target& target, const Device& device);
/// Calls `draw` with a texture that stands for the target, between the barriers that take it and hand it back.
void borrow(Frame& frame, const vulkan::Target& target, const std::function<void(const Texture&)>& draw);

}  // namespace highvane::gpu
