// What one frame allocates and forgets: host-visible memory and descriptor sets.
#pragma once

#include "gpu/native/resources.h"

#include <memory>
#include <span>
#include <vector>

namespace highvane::gpu {

struct HostRange {
    vk::Buffer buffer;
    vk::DeviceSize offset = 0;
    std::span<std::byte> bytes;
};

class HostArena {
public:
    HostArena(Context& context, MemoryUse use) : context_(&context), use_(use) {}

    /// Aligned for any copy to or from a texture.
    HostRange take(std::size_t size);
    /// Keeps as much as the frame used, up to a bound, so that steady frames allocate nothing and a load is given back.
    void reset();

private:
    struct Block {
        std::unique_ptr<NativeBuffer> native;
        std::size_t size = 0;
        std::size_t used = 0;
    };

    Context* context_;
    MemoryUse use_;
    std::vector<Block> blocks_;
    std::size_t current_ = 0;
};

class SetArena {
public:
    explicit SetArena(Context& context) : context_(&context) {}

    /// A set with the layout of a pass.
    vk::DescriptorSet take();
    void reset();

private:
    Context* context_;
    std::vector<vk::raii::DescriptorPool> pools_;
    std::uint32_t taken_ = 0;
};

}  // namespace highvane::gpu
