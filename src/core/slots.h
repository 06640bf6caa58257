// Small bookkeeping for tables whose rows come and go.
#pragma once

#include <cstdint>
#include <vector>

namespace highvane {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// Hands out row numbers, freed ones first.
class Slots {
public:
    std::uint32_t take() {
        if (free_.empty()) return end_++;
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
