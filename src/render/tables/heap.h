// Room on the device for data of any size whose address must not change.
#pragma once

#include "core/ranges.h"
#include "render/tables/table.h"

#include <memory>
#include <ranges>
#include <vector>

namespace highvane::render {

class Heap {
    struct Page {
        gpu::Buffer buffer;
        RangeAllocator ranges;
    };

public:
    /// A default one is empty. A page goes with its last block.
    class Block {
    public:
        Block() = default;
        Block(std::shared_ptr<Page> page, Range range) : page_(std::move(page)), range_(range) {}
        Block(Block&& other) noexcept { *this = std::move(other); }
        Block& operator=(Block&& other) noexcept {
            std::swap(page_, other.page_);
            std::swap(range_, other.range_);
            return *this;
        }
        ~Block() {
            if (page_) page_->ranges.free(range_);
        }

        [[nodiscard]] Address address() const { return page_ ? page_->buffer.address() + range_.offset : Address{}; }
        [[nodiscard]] std::uint64_t size() const { return range_.size; }
        /// Room for its first `count` values, or for all.
        template <class T>
        std::span<T> stage(gpu::Frame& frame, std::optional<std::size_t> count = {}) const {
            return page_ ? frame.stage<T>(page_->buffer, range_.offset, count.value_or(size() / sizeof(T)))
                         : std::span<T>{};
        }

        /// Room for `count` values, from the one numbered `first` on.
        template <class T>
        std::span<T> stage(gpu::Frame& frame, std::size_t first, std::size_t count) const {
            return frame.stage<T>(page_->buffer, range_.offset + first * sizeof(T), count);
        }

    private:
        std::shared_ptr<Page> page_;
        Range range_;
    };

    explicit Heap(Storage storage) : storage_(std::move(storage)) {}

    Block allocate(std::uint64_t bytes) {
        constexpr std::uint64_t alignment = 16;
        constexpr std::uint64_t page_bytes = 4U << 20U;
        if (bytes == 0) return {};
        std::erase_if(pages_, [](const auto& page) { return page.expired(); });
        for (const auto& each : pages_ | std::views::reverse) {
            const std::shared_ptr<Page> page = each.lock();
            if (const auto range = page->ranges.allocate(bytes, alignment)) return {page, *range};
        }
        const std::uint64_t size = std::max(page_bytes, round_up(bytes, alignment));
        const auto page = std::make_shared<Page>(Page{storage_.make_buffer(size), RangeAllocator(size)});
        pages_.push_back(page);
        return {page, page->ranges.allocate(bytes, alignment).value()};
    }

private:
    Storage storage_;
    std::vector<std::weak_ptr<Page>> pages_;
};

}  // namespace highvane::render
