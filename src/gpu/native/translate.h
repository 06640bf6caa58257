// This layer's words in Vulkan's.
#pragma once

#include <highvane/math.h>

#include "gpu/format.h"
#include "gpu/hazards.h"
#include "gpu/native/vulkan.h"

namespace highvane::gpu {

vk::Format to_vulkan(Format format);
/// `none` unless finished pictures can be drawn into it.
Format target_format(vk::Format format);
vk::ImageLayout to_vulkan(Layout layout);
vk::MemoryBarrier2 to_vulkan(const Barrier& barrier);
vk::ImageMemoryBarrier2 to_vulkan(const Barrier& barrier, vk::Image image, const vk::ImageSubresourceRange& range);

/// The bytes of one tightly packed layer of a texture.
std::uint64_t image_bytes(Format format, Size size);

}  // namespace highvane::gpu
