#include "render/water/ripples.h"

#include <glm/glm.hpp>

#include <numbers>

namespace highvane::render {

Image ripple_slopes() {
    constexpr int side = 128;
    constexpr int waves = 56;
    constexpr double shortest_share = 9;
    constexpr double turn = 2 * std::numbers::pi;
    std::vector<double> sines(side);
    for (int step = 0; step < side; ++step) sines[step] = std::sin(turn * step / side);

    std::vector<glm::dvec2> slopes(std::size_t{side} * side);
    for (int wave = 0; wave < waves; ++wave) {
        // The golden angle spreads their directions evenly, and whole numbers of waves make it tile.
        const double angle = turn * wave * std::numbers::phi;
        const double count = waves_a_repeat * std::pow(shortest_share, static_cast<double>(wave) / waves);
        const glm::ivec2 counts = round(glm::dvec2(std::cos(angle), std::sin(angle)) * count);
        const glm::dvec2 slope = normalize(glm::dvec2(counts)) * (0.2 / std::pow(count, 0.3));
        for (int texel = 0; texel < side * side; ++texel)
            slopes[texel] +=
                slope * sines[(counts.x * (texel % side) + counts.y * (texel / side) + wave * wave * 37) & (side - 1)];
    }
    Image image{.size = {side, side}};
    for (const glm::dvec2& slope : slopes) {
        const glm::dvec2 bytes = clamp(slope, -1.0, 1.0) * 127.5 + 128.0;
        image.bytes.insert(image.bytes.end(),
                           {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y), 0, 255});
    }
    return image;
}

}  // namespace highvane::render
