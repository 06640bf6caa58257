// Device memory, carved from large blocks, since drivers allow few allocations and make them slowly.
#pragma once

#include "core/ranges.h"
#include "gpu/native/vulkan.h"

#include <cstddef>
#include <list>
#include <span>

namespace highvane::gpu {

/// Images and buffers never share a block, so that bufferImageGranularity never matters.
enum class MemoryUse : std::uint8_t { buffer, image, upload, readback };

class Allocator;

struct MemoryBlock {
    vk::raii::DeviceMemory memory;
    RangeAllocator ranges;
    std::uint32_t type;
    MemoryUse use;
    std::span<std::byte> mapped;
};

class Allocation {
public:
    Allocation(Allocator& allocator, MemoryBlock& block, Range range)
        : allocator_(&allocator), block_(&block), range_(range) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    Allocation(Allocation&&) = delete;
    Allocation& operator=(Allocation&&) = delete;
    ~Allocation();

    [[nodiscard]] vk::DeviceMemory memory() const { return *block_->memory; }
    [[nodiscard]] vk::DeviceSize offset() const { return range_.offset; }
    [[nodiscard]] vk::DeviceSize size() const { return range_.size; }
    /// It is coherent. Images have none, and neither have buffers unless the device shares the host's memory.
    [[nodiscard]] std::span<std::byte> mapped() const {
        return block_->mapped.empty() ? block_->mapped : block_->mapped.subspan(range_.offset, range_.size);
    }

private:
    Allocator* allocator_;
    MemoryBlock* block_;
    Range range_;
};

class Allocator {
public:
    Allocator(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device);

    Allocation allocate(const vk::MemoryRequirements& needs, MemoryUse use);
    [[nodiscard]] std::uint64_t used() const;

private:
    friend class Allocation;
    void free(MemoryBlock& block, Range range);
    [[nodiscard]] std::uint32_t type_for(std::uint32_t allowed, MemoryUse use) const;

    const vk::raii::Device* device_;
    vk::PhysicalDeviceMemoryProperties properties_;
    std::list<MemoryBlock> blocks_;
};

}  // namespace highvane::gpu
