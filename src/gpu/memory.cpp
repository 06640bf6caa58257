#include "gpu/native/memory.h"

#include "core/fail.h"

#include <algorithm>

namespace highvane::gpu {
namespace {

constexpr vk::DeviceSize mebibyte = 1U << 20U;
constexpr vk::DeviceSize device_block_size = 64 * mebibyte;
constexpr vk::DeviceSize host_block_size = 8 * mebibyte;

bool on_host(MemoryUse use) {
    return use == MemoryUse::upload || use == MemoryUse::readback;
}

}  // namespace

Allocation::~Allocation() {
    allocator_->free(*block_, range_);
}

Allocator::Allocator(const vk::raii::PhysicalDevice& physical, const vk::raii::Device& device)
    : device_(&device), properties_(physical.getMemoryProperties()) {}

Allocation Allocator::allocate(const vk::MemoryRequirements& needs, MemoryUse use) {
    const std::uint32_t type = type_for(needs.memoryTypeBits, use);
    for (MemoryBlock& block : blocks_) {
        if (block.type != type || block.use != use) continue;
        if (const auto range = block.ranges.allocate(needs.size, needs.alignment)) return {*this, block, *range};
    }
    const vk::DeviceSize size = std::max(needs.size, on_host(use) ? host_block_size : device_block_size);
    const vk::MemoryAllocateFlagsInfo addressable{.flags = vk::MemoryAllocateFlagBits::eDeviceAddress};
    vk::raii::DeviceMemory memory(nullptr);
    try {
        memory = device_->allocateMemory({.pNext = use == MemoryUse::buffer ? &addressable : nullptr,
                                          .allocationSize = size,
                                          .memoryTypeIndex = type});
    } catch (const vk::OutOfDeviceMemoryError&) {
        fail_device("out of device memory: {} MiB are in use, and {} MiB more were needed", used() / mebibyte,
                    size / mebibyte);
    }
    std::span<std::byte> mapped;
    constexpr auto shared = vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent;
    if (use != MemoryUse::image && (properties_.memoryTypes[type].propertyFlags & shared) == shared)
        mapped = {static_cast<std::byte*>(memory.mapMemory(0, size)), size};
    MemoryBlock block{std::move(memory), RangeAllocator(size), type, use, mapped};
    block.ranges.allocate(needs.size);
    return {*this, blocks_.emplace_back(std::move(block)), {0, needs.size}};
}

std::uint64_t Allocator::used() const {
    std::uint64_t total = 0;
    for (const MemoryBlock& block : blocks_) total += on_host(block.use) ? 0 : block.ranges.used();
    return total;
}

void Allocator::free(MemoryBlock& block, Range range) {
    block.ranges.free(range);
    if (block.ranges.used() == 0) blocks_.remove_if([&](const MemoryBlock& each) { return &each == &block; });
}

std::uint32_t Allocator::type_for(std::uint32_t allowed, MemoryUse use) const {
    using Property = vk::MemoryPropertyFlagBits;
    const vk::MemoryPropertyFlags required =
        on_host(use) ? Property::eHostVisible | Property::eHostCoherent : vk::MemoryPropertyFlags{};
    vk::MemoryPropertyFlags preferred = required;
    if (use == MemoryUse::readback) preferred |= Property::eHostCached;
    if (!on_host(use)) preferred |= Property::eDeviceLocal;
    for (const vk::MemoryPropertyFlags wanted : {preferred, required}) {
        for (std::uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
            const bool suits = (properties_.memoryTypes[type].propertyFlags & wanted) == wanted;
            if (suits && (allowed >> type & 1U) != 0) return type;
        }
    }
    fail_device("the device offers no memory type for a resource");
}

}  // namespace highvane::gpu
