// Places in the world as a device holds them: a grid cell, and a float offset from it.
#pragma once

#include <highvane/math.h>

#include "render/shared.h"

#include <cmath>

namespace highvane::render {

class Grid {
public:
    /// A power of two, so that multiplying by it is exact, near 128 m, where a float resolves 10 micrometres.
    explicit Grid(const Space& space) : cell_size_(std::exp2(std::round(std::log2(128 * space.units_per_metre)))) {}

    [[nodiscard]] double cell_size() const { return cell_size_; }

    [[nodiscard]] ivec3 cell_of(const glm::dvec3& point) const {
        constexpr double reach = (1 << 30) - 1;  // The difference of two cells still fits.
        // Rounds by truncating a positive number, which is much faster than std::round.
        return ivec3(clamp(point * (1 / cell_size_), -reach, reach) + (reach + 0.5)) - static_cast<int>(reach);
    }

    [[nodiscard]] vec3 offset(const glm::dvec3& point, ivec3 cell) const {
        return {point - glm::dvec3(cell) * cell_size_};
    }

    [[nodiscard]] glm::dvec3 point(ivec3 cell, vec3 offset) const {
        return glm::dvec3(cell) * cell_size_ + glm::dvec3(offset);
    }

private:
    double cell_size_;
};

}  // namespace highvane::render
