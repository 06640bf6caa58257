// Union-find over the numbers 0 to count - 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace highvane::assets {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

    /// The lowest member of the set.
    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::uint32_t first, std::uint32_t second) {
        const auto [low, high] = std::minmax({find(first), find(second)});
        parents_[high] = low;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace highvane::assets
