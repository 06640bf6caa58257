// Says at once what kinds of alpha a region of an image may hold.
#pragma once

#include <highvane/image.h>
#include <highvane/sprites.h>

#include <glm/vec2.hpp>

#include <vector>

namespace highvane::render {

enum class AlphaKind : std::uint8_t { opaque, all_or_nothing, any };

class AlphaMap {
public:
    /// It then takes every region to hold any alpha. So it does for an image that is not plain rgba8.
    AlphaMap() = default;
    explicit AlphaMap(const Image& image);

    /// It goes by whole blocks of texels, and so may err towards `any`.
    [[nodiscard]] AlphaKind within(const Region& region) const;

private:
    static constexpr std::uint32_t block = 8;

    /// For each corner of a block: how many texels above and left of it are not opaque, and how many are in between.
    std::vector<glm::uvec2> sums_;
    std::size_t pitch_ = 0;
};

}  // namespace highvane::render
