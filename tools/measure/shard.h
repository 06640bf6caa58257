// One of several processes that share a list of work.
#pragma once

#include <cstddef>
#include <cstdint>

namespace highvane::tools {

inline constexpr std::uint32_t max_shards = 100'000;

struct Shard {
    std::uint32_t number = 1;  ///< From 1 to `count`.
    std::uint32_t count = 1;

    /// They take turns, since neighbours in a list tend to cost alike.
    [[nodiscard]] bool takes(std::size_t index) const { return index % count == number - 1; }
    [[nodiscard]] std::size_t share_of(std::size_t total) const { return (total + count - number) / count; }
};

}  // namespace highvane::tools
