// Random numbers and noise from integer arithmetic, since the standard distributions differ between platforms.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace highvane::tools::demos {

using glm::vec2;
using glm::vec3;

/// A fixed number from 0 to below 1 for each cell of a grid.
inline float cell_value(glm::ivec2 cell) {
    std::uint32_t bits = static_cast<std::uint32_t>(cell.x) * 0x9E3779B1U + static_cast<std::uint32_t>(cell.y) * 7919U;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

/// Smooth noise from 0 to 1 that repeats every unit of `at`. Its coarsest octave has `cells` to the unit.
inline float noise(vec2 at, glm::ivec2 cells, int octaves) {
    float sum = 0.5F;
    float weight = 0.5F;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, weight /= 2) {
        const vec2 place = glm::fract(at) * vec2(cells);
        const glm::ivec2 low = glm::ivec2(place) % cells;
        const glm::ivec2 high = (low + 1) % cells;
        const vec2 share = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
        const auto row = [&](int y) { return glm::mix(cell_value({low.x, y}), cell_value({high.x, y}), share.x); };
        sum += (glm::mix(row(low.y), row(high.y), share.y) - 0.5F) * weight;
    }
    return sum;
}

/// Draw once in a statement, or inside braces: compilers evaluate arguments and operands in different orders.
class Dice {
public:
    explicit Dice(int seed) : state_(0, seed) {}

    float between(float low, float high) {
        ++state_.x;
        return glm::mix(low, high, cell_value(state_));
    }
    bool chance(float share) { return between(0, 1) < share; }
    vec3 in_cube() { return vec3{between(-1, 1), between(-1, 1), between(-1, 1)}; }
    auto pick(const auto& choices) {
        return choices[static_cast<std::size_t>(between(0, 1) * static_cast<float>(choices.size()))];
    }

private:
    glm::ivec2 state_;
};

}  // namespace highvane::tools::demos
