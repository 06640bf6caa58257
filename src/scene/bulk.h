// What the edits of many things at once have in common.
#pragma once

#include "core/fail.h"

#include <tbb/parallel_for.h>

#include <string_view>

namespace highvane::scene {

/// Calls `visit(first, end)` for shares of the indices, on all cores if they are many.
template <class Visit>
void in_ranges(std::size_t count, const Visit& visit) {
    constexpr std::size_t worth_a_thread = 4096;
    const auto visit_some = [&](const tbb::blocked_range<std::size_t>& some) { visit(some.begin(), some.end()); };
    const tbb::blocked_range<std::size_t> all(0, count, worth_a_thread);
    all.is_divisible() ? tbb::parallel_for(all, visit_some) : visit_some(all);
}

/// The same, with `visit(index)` for each.
template <class Visit>
void in_shares(std::size_t count, const Visit& visit) {
    in_ranges(count, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i != end; ++i) visit(i);
    });
}

inline void check_counts(std::size_t handles, std::size_t values, std::string_view things = "instances") {
    if (handles != values) fail("{} values were given for {} {}", values, handles, things);
}

}  // namespace highvane::scene
