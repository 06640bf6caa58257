// The Vulkan side of a TextureSet.
#pragma once

#include "gpu/native/context.h"
#include "gpu/texture_set.h"

namespace highvane::gpu {

struct NativeTextureSet : Retirable {
    NativeTextureSet(Context& context, std::uint32_t capacity);

    std::vector<vk::raii::Sampler> samplers;
    vk::raii::DescriptorPool pool{nullptr};
    vk::DescriptorSet set;
};

}  // namespace highvane::gpu
