// Hands out ranges of a space that it does not own: device memory, or the vertex store.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace highvane {

struct Range {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Best fit, and freed neighbours join.
class RangeAllocator {
public:
    explicit RangeAllocator(std::uint64_t capacity);

    std::optional<Range> allocate(std::uint64_t size, std::uint64_t alignment = 1);
    /// Destructors call it. If there is no memory to note a gap, that gap is never handed out again.
    void free(Range range) noexcept;
    [[nodiscard]] std::uint64_t used() const { return used_; }

private:
    bool add_gap(Range gap) noexcept;
    void remove_gap(Range gap);

    std::map<std::uint64_t, std::uint64_t> size_at_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> by_size_;
    std::uint64_t used_ = 0;
};

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t step) {
    return (value + step - 1) / step * step;
}

}  // namespace highvane
