// A triangle set up for many nearest-point queries.
#pragma once

#include "assets/mesh/geometry.h"

#include <algorithm>

namespace highvane::assets::preparation {

/// A place on a triangle, and how far it is from the point that was asked about.
struct Foot {
    glm::vec3 weights{};  ///< Barycentric.
    float distance_squared = std::numeric_limits<float>::max();

    [[nodiscard]] bool inside() const { return std::min({weights.x, weights.y, weights.z}) >= 0; }
};

template <class Value>
inline Value blend(const glm::vec3& weights, const Value& first, const Value& second, const Value& third) {
    // In this form, three equal values give exactly that value.
    return first + ((second - first) * weights.y) + ((third - first) * weights.z);
}

template <std::size_t count>
std::array<float, count> blend(const glm::vec3& weights, const std::array<float, count>& first,
                               const std::array<float, count>& second, const std::array<float, count>& third) {
    std::array<float, count> result{};
    for (std::size_t part = 0; part < count; ++part) {
        result[part] = blend(weights, first[part], second[part], third[part]);
    }
    return result;
}

class Triangle {
public:
    Triangle() = default;
    explicit Triangle(const Corners& corners) : corners_(corners) {
        const glm::vec3 scaled = area_normal(corners);
        const float length = glm::length(scaled);
        const float inverse = 1 / std::max(length, 1e-18F);
        area_ = length / 2;
        normal_ = scaled * inverse;
        second_slope_ = glm::cross(corners[2] - corners[0], normal_) * inverse;
        third_slope_ = glm::cross(normal_, corners[1] - corners[0]) * inverse;
    }

    [[nodiscard]] const Corners& corners() const { return corners_; }
    [[nodiscard]] const glm::vec3& normal() const { return normal_; }
    [[nodiscard]] float area() const { return area_; }

    /// How fast a value changes along the triangle, at most, given the value at each corner.
    [[nodiscard]] float slope(float first, float second, float third) const {
        return glm::length((second_slope_ * (second - first)) + (third_slope_ * (third - first)));
    }

    /// The nearest place in the triangle's plane.
    [[nodiscard]] Foot project(const glm::vec3& point) const {
        const glm::vec3 offset = point - corners_[0];
        const float second = glm::dot(offset, second_slope_);
        const float third = glm::dot(offset, third_slope_);
        const float height = glm::dot(offset, normal_);
        return {.weights = {1 - second - third, second, third}, .distance_squared = height * height};
    }

    /// The nearest place on the triangle itself.
    [[nodiscard]] Foot nearest(const glm::vec3& point) const {
        const Foot in_plane = project(point);
        if (in_plane.inside() && area_ > 0) return in_plane;
        Foot best;
        for (int opposite = 0; opposite < 3; ++opposite) {
            if (in_plane.weights[opposite] > 0) continue;
            const int from = (opposite + 1) % 3;
            const int to = (opposite + 2) % 3;
            const glm::vec3 edge = corners_[to] - corners_[from];
            const glm::vec3 offset = point - corners_[from];
            const float along = std::clamp(glm::dot(offset, edge) / std::max(glm::dot(edge, edge), 1e-30F), 0.0F, 1.0F);
            const glm::vec3 gap = offset - (edge * along);
            if (glm::dot(gap, gap) >= best.distance_squared) continue;
            best = {.distance_squared = glm::dot(gap, gap)};
            best.weights[from] = 1 - along;
            best.weights[to] = along;
        }
        return best;
    }

private:
    Corners corners_{};
    glm::vec3 normal_{};
    glm::vec3 second_slope_{};
    glm::vec3 third_slope_{};
    float area_ = 0;
};

}  // namespace highvane::assets::preparation
