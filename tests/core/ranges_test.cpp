#include "core/ranges.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace highvane {
namespace {

TEST(Ranges, AreAlignedNeverOverlapAndJoinAgainWhenFreed) {
    constexpr std::uint64_t capacity = 4096;
    RangeAllocator allocator(capacity);
    std::minstd_rand random(9);
    std::vector<Range> held;
    for (int step = 0; step < 3000; ++step) {
        const std::uint64_t alignment = 1U << random() % 6;
        if (const auto range = allocator.allocate(1 + random() % 200, alignment)) {
            ASSERT_EQ(range->offset % alignment, 0);
            ASSERT_LE(range->offset + range->size, capacity);
            for (const Range& other : held) {
                ASSERT_TRUE(range->offset >= other.offset + other.size || other.offset >= range->offset + range->size);
            }
            held.push_back(*range);
        } else {
            std::swap(held.at(random() % held.size()), held.back());
            allocator.free(held.back());
            held.pop_back();
        }
    }
    for (const Range& range : held) allocator.free(range);
    EXPECT_EQ(allocator.used(), 0);
    EXPECT_TRUE(allocator.allocate(capacity));
    EXPECT_FALSE(allocator.allocate(1));
}

}  // namespace
}  // namespace highvane
