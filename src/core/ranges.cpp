#include "core/ranges.h"

#include <iterator>
#include <new>

namespace highvane {

RangeAllocator::RangeAllocator(std::uint64_t capacity) {
    if (!add_gap({0, capacity})) throw std::bad_alloc();
}

std::optional<Range> RangeAllocator::allocate(std::uint64_t size, std::uint64_t alignment) {
    for (auto found = by_size_.lower_bound({size, 0}); found != by_size_.end(); ++found) {
        const Range gap{found->second, found->first};
        const std::uint64_t start = round_up(gap.offset, alignment);
        const std::uint64_t gap_end = gap.offset + gap.size;
        if (start + size > gap_end) continue;
        remove_gap(gap);
        if (!add_gap({gap.offset, start - gap.offset}) || !add_gap({start + size, gap_end - start - size}))
            throw std::bad_alloc();
        used_ += size;
        return Range{start, size};
    }
    return std::nullopt;
}

void RangeAllocator::free(Range range) noexcept {
    if (range.size == 0) return;
    used_ -= range.size;
    if (const auto next = size_at_.find(range.offset + range.size); next != size_at_.end()) {
        range.size += next->second;
        remove_gap({next->first, next->second});
    }
    if (const auto after = size_at_.lower_bound(range.offset); after != size_at_.begin()) {
        const Range before{std::prev(after)->first, std::prev(after)->second};
        if (before.offset + before.size == range.offset) {
            remove_gap(before);
            range = {before.offset, before.size + range.size};
        }
    }
    add_gap(range);
}

bool RangeAllocator::add_gap(Range gap) noexcept try {
    if (gap.size == 0) return true;
    size_at_.emplace(gap.offset, gap.size);
    by_size_.emplace(gap.size, gap.offset);
    return true;
} catch (const std::bad_alloc&) {
    remove_gap(gap);
    return false;
}

void RangeAllocator::remove_gap(Range gap) {
    size_at_.erase(gap.offset);
    by_size_.erase({gap.size, gap.offset});
}

}  // namespace highvane
