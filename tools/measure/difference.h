// How two pictures differ, by the rules that the presets promise. The tests use them too.
#pragma once

#include <highvane/image.h>

#include <cstdint>
#include <string_view>

namespace highvane::tools {

enum class Likeness : std::uint8_t { same, alike, different };

struct Difference {
    double changed_pixels = 0;  ///< The share that is off by more than 2 of 255.
    /// Of the whole 8x8 blocks: how far their means are off on average, out of 255, and the share that is by over 24.
    double block_mean = 0;
    double changed_blocks = 0;

    [[nodiscard]] bool same() const { return changed_pixels <= 0.0005; }
    [[nodiscard]] bool alike() const { return block_mean <= 2.5 && changed_blocks <= 0.01; }
    [[nodiscard]] Likeness likeness() const;
};

/// What a block adds to `Difference::block_mean`. Its alpha counts in place of that if it is further off.
enum class BlockError : std::uint8_t {
    mean_channel,
    worst_channel,  ///< Stricter than the promise.
};

/// Takes two rgba8 images. If their sizes differ, so does all of them.
Difference compare(const Image& a, const Image& b, BlockError error = BlockError::mean_channel);

/// `a` in faint grey, with what is off in `b` from yellow to red. Their sizes must be equal.
Image difference_picture(const Image& a, const Image& b);

std::string_view name_of(Likeness likeness);

}  // namespace highvane::tools
