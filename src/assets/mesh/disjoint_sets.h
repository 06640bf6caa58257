// Union-find over the numbers 0 to count - 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace highvane::assets::preparation {

struct Numbering {
    std::vector<std::uint32_t> of_member;
    std::uint32_t count = 0;
};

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

    /// Numbers the sets from 0, in the order of their lowest members.
    Numbering number() {
        Numbering sets{.of_member = std::vector<std::uint32_t>(parents_.size())};
        for (std::uint32_t member = 0; member < parents_.size(); ++member) {
            sets.of_member[member] = find(member) == member ? sets.count++ : sets.of_member[find(member)];
        }
        return sets;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace highvane::assets::preparation
