#include "gpu/native/frame_arena.h"

#include "gpu/bindings.h"

#include <algorithm>
#include <array>

namespace highvane::gpu {

HostRange HostArena::take(std::size_t size) {
    constexpr std::size_t alignment = 16;
    constexpr std::size_t first_block = std::size_t{256} << 10U;
    constexpr std::size_t most_doublings = 7;
    while (current_ < blocks_.size() && blocks_[current_].used + size > blocks_[current_].size) ++current_;
    if (current_ == blocks_.size()) {
        const std::size_t bytes = std::max(size, first_block << std::min(blocks_.size(), most_doublings));
        blocks_.push_back({std::make_unique<NativeBuffer>(*context_, bytes, use_), bytes});
    }
    Block& block = blocks_[current_];
    const std::size_t offset = std::exchange(block.used, round_up(block.used + size, alignment));
    return {*block.native->buffer, offset, block.native->memory.mapped().subspan(offset, size)};
}

void HostArena::reset() {
    constexpr std::size_t most_kept = std::size_t{64} << 20U;
    std::size_t kept = 0;
    std::erase_if(blocks_, [&](const Block& block) {
        const bool keep = block.used > 0 && kept + block.size <= most_kept;
        if (keep) kept += block.size;
        return !keep;
    });
    for (Block& block : blocks_) block.used = 0;
    current_ = 0;
}

vk::DescriptorSet SetArena::take() {
    constexpr std::uint32_t sets_a_pool = 32;
    if (taken_ == pools_.size() * sets_a_pool) {
        const std::array<vk::DescriptorPoolSize, 4> sizes{
            {{vk::DescriptorType::eUniformBuffer, sets_a_pool},
             {vk::DescriptorType::eStorageImage, sets_a_pool},
             {vk::DescriptorType::eUniformTexelBuffer, sets_a_pool},
             {vk::DescriptorType::eCombinedImageSampler, sets_a_pool * pass_texture_count}}};
        pools_.push_back(context_->device.createDescriptorPool(
            {.maxSets = sets_a_pool, .poolSizeCount = count_of(sizes), .pPoolSizes = sizes.data()}));
    }
    return context_->allocate_set(*pools_[taken_++ / sets_a_pool], *context_->pass_layout);
}

void SetArena::reset() {
    for (const vk::raii::DescriptorPool& pool : pools_) pool.reset();
    taken_ = 0;
}

}  // namespace highvane::gpu
