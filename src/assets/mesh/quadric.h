// A weighted sum of squared distances to planes (Garland and Heckbert, 1997).
#pragma once

#include "core/math.h"

namespace highvane::assets::preparation {

class Quadric {
public:
    Quadric() = default;

    /// The plane through `point` with the unit `normal`.
    Quadric(const glm::dvec3& normal, const glm::dvec3& point, double weight)
        : squares_(weight * normal * normal),
          products_(weight * normal * glm::dvec3(normal.y, normal.z, normal.x)),
          linear_(weight * glm::dot(normal, point) * normal),
          constant_(glm::dot(linear_, point)) {}

    /// The square of `dot(gradient, p) + offset`.
    static Quadric square(const glm::dvec3& gradient, double offset) {
        Quadric result(gradient, {}, 1);
        result.linear_ = -offset * gradient;
        result.constant_ = offset * offset;
        return result;
    }

    void add(const Quadric& other, double weight = 1) {
        squares_ += weight * other.squares_;
        products_ += weight * other.products_;
        linear_ += weight * other.linear_;
        constant_ += weight * other.constant_;
    }

    [[nodiscard]] double weight() const { return squares_.x + squares_.y + squares_.z; }

    [[nodiscard]] double at(const glm::dvec3& p) const {
        return glm::dot(p, (squares_ * p) + (2.0 * products_ * glm::dvec3(p.y, p.z, p.x)) - (2.0 * linear_)) +
               constant_;
    }

    /// Where the sum is least. In directions that the planes leave free, the result stays at `anchor`.
    [[nodiscard]] glm::dvec3 minimum(const glm::dvec3& anchor) const {
        const double pull = (weight() * 2e-4) + 1e-30;
        const glm::dvec3 diagonal = squares_ + pull;
        const glm::dvec3 x{diagonal.x, products_.x, products_.z};
        const glm::dvec3 y{products_.x, diagonal.y, products_.y};
        const glm::dvec3 z{products_.z, products_.y, diagonal.z};
        const glm::dmat3 adjugate(glm::cross(y, z), glm::cross(z, x), glm::cross(x, y));
        const double inverse = 1 / glm::dot(x, adjugate[0]);
        // A second step all but cancels the pull in the directions that the planes do fix.
        const glm::dvec3 first = adjugate * (linear_ + (pull * anchor)) * inverse;
        return adjugate * (linear_ + (pull * first)) * inverse;
    }

private:
    glm::dvec3 squares_{};   // xx, yy, zz
    glm::dvec3 products_{};  // xy, yz, zx
    glm::dvec3 linear_{};
    double constant_ = 0;
};

}  // namespace highvane::assets::preparation
