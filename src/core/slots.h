// Small bookkeeping for tables whose rows come and go.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace highvane {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// After this, `values` can grow to `count` without allocating. Unlike `reserve`, it is cheap to call for each new one.
template <class T>
void make_room(std::vector<T>& values, std::size_t count) {
    if (count > values.capacity()) values.reserve(std::max(count, 2 * values.capacity()));
}

/// Hands out row numbers, freed ones first. Giving one back cannot fail.
class Slots {
public:
    /// The one that `take` will give.
    [[nodiscard]] std::uint32_t next() const { return free_.empty() ? end_ : free_.back(); }
    std::uint32_t take() {
        if (free_.empty()) {
            make_room(free_, std::size_t{end_} + 1);
            return end_++;
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        return slot;
    }
    void give_back(std::uint32_t slot) { free_.push_back(slot); }
    /// One past the highest slot ever taken.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::size_t taken() const { return end_ - free_.size(); }

private:
    std::vector<std::uint32_t> free_;
    std::uint32_t end_ = 0;
};

/// The element at `index`, which is added if the vector is too short.
template <class T>
T& grown_to(std::vector<T>& values, std::size_t index) {
    if (index >= values.size()) values.resize(index + 1);
    return values[index];
}

}  // namespace highvane
