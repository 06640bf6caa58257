// This layer's words in Vulkan's.
#pragma once

#include <highvane/math.h>

#include "gpu/format.h"
#include "gpu/hazards.h"
#include "gpu/native/vulkan.h"

namespace highvane::gpu {

vk::Format to_vulkan(Format format);
vk::ImageLayout to_vulkan(Layout layout);
vk::MemoryBarrier2 to_vulkan(const Barrier& barrier);

/// The bytes of one tightly packed layer of a texture.
std::uint64_t image_bytes(Format format, Size size);

}  // namespace highvane::gpu
