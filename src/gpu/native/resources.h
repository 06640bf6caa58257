// The Vulkan side of buffers and textures.
#pragma once

#include "gpu/native/context.h"
#include "gpu/resources.h"

namespace highvane::gpu {

struct NativeBuffer : Retirable {
    NativeBuffer(Context& context, vk::DeviceSize size, MemoryUse use);
    [[nodiscard]] std::uint64_t bytes() const override { return memory.size(); }

    vk::raii::Buffer buffer;
    Allocation memory;
    mutable vk::raii::BufferView texels{nullptr};  ///< Made at its first use.
};

struct NativeTexture : Retirable {
    NativeTexture(Context& context, const TextureDescription& description);
    /// Somebody else's colour attachment, which is ready to be drawn into.
    NativeTexture(vk::Image borrowed, vk::ImageView attachment, const vk::ImageSubresourceRange& range);
    [[nodiscard]] std::uint64_t bytes() const override { return owned ? owned->memory.size() : 0; }

    struct Owned {
        Owned(Context& context, const TextureDescription& description);

        vk::raii::Image image;
        Allocation memory;
        std::vector<vk::raii::ImageView> views;
    };
    std::optional<Owned> owned;
    vk::Image image;
    vk::ImageSubresourceRange whole;
    vk::ImageView view;
    /// One for each layer of a texture that is drawn into, or for each level of one that compute writes.
    std::vector<vk::ImageView> parts;
    vk::ImageView encoded;  ///< See TextureDescription::takes_encoded.
    Hazards hazards{Hazards::Kind::image};
};

}  // namespace highvane::gpu
