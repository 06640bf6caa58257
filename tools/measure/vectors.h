// Between the API's plain values and glm's.
#pragma once

#include <highvane/math.h>

#include <glm/glm.hpp>

#include <bit>

namespace highvane::tools {

inline glm::dvec3 vector_of(const Position& position) {
    return {position.x, position.y, position.z};
}

inline glm::dvec3 vector_of(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Position position_of(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::dmat4 matrix_of(const Transform& transform) {
    return std::bit_cast<glm::dmat4>(transform.matrix());
}

inline double radius_of(const Bounds& bounds) {
    return bounds.min == bounds.max ? 1 : glm::distance(vector_of(bounds.min), vector_of(bounds.max)) / 2;
}

/// How far from `eye` any of `bounds` can be.
inline double reach_over(const Bounds& bounds, const Position& eye) {
    return glm::distance(vector_of(eye), (vector_of(bounds.min) + vector_of(bounds.max)) / 2.0) + radius_of(bounds);
}

}  // namespace highvane::tools
