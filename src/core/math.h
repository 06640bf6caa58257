// glm for the library's own arithmetic, and conversions from and to the public types.
#pragma once

#include <highvane/math.h>

#include <glm/glm.hpp>

#include <cmath>
#include <limits>

namespace highvane {

inline glm::vec2 to_glm(Vec2 v) {
    return {v.x, v.y};
}
inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline glm::vec4 to_glm(Vec4 v) {
    return {v.x, v.y, v.z, v.w};
}
inline glm::dvec3 to_glm(const Position& p) {
    return {p.x, p.y, p.z};
}
glm::dmat4 to_glm(const Matrix& matrix);
glm::dmat4 to_glm(const Transform& transform);

inline Vec2 from_glm(glm::vec2 v) {
    return {v.x, v.y};
}
inline Vec3 from_glm(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
inline Vec4 from_glm(glm::vec4 v) {
    return {v.x, v.y, v.z, v.w};
}
inline Position from_glm(const glm::dvec3& p) {
    return {p.x, p.y, p.z};
}
Transform from_glm(const glm::dmat4& matrix);

inline glm::dvec3 up_vector(const Space& space) {
    return space.up == UpAxis::y ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
}

template <glm::length_t length, class T>
bool is_finite(const glm::vec<length, T>& v) {
    for (glm::length_t i = 0; i < length; ++i) {
        if (!std::isfinite(v[i])) return false;
    }
    return true;
}

inline bool is_finite(const glm::dmat4& m) {
    return is_finite(m[0]) && is_finite(m[1]) && is_finite(m[2]) && is_finite(m[3]);
}

/// An axis-aligned box. It starts empty.
template <class T>
struct BasicBox {
    using Point = glm::vec<3, T>;
    Point min{std::numeric_limits<T>::max()};
    Point max{std::numeric_limits<T>::lowest()};

    void add(const Point& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const BasicBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Point center() const { return (min + max) / T{2}; }
    /// Half the size.
    [[nodiscard]] Point extent() const { return (max - min) / T{2}; }
};

using Box = BasicBox<float>;
using WorldBox = BasicBox<double>;

/// The box around `box` after `transform`.
template <class T>
BasicBox<T> transformed(const Box& box, const glm::mat<4, 4, T>& transform) {
    using Point = glm::vec<3, T>;
    const glm::mat<3, 3, T> axes(transform);
    const Point center = axes * Point(box.center()) + Point(transform[3]);
    const Point half(box.extent());
    const Point extent = abs(axes[0]) * half.x + abs(axes[1]) * half.y + abs(axes[2]) * half.z;
    return {center - extent, center + extent};
}

/// The most that a matrix stretches any length: exact unless it shears, and then on the safe side.
inline float stretch_of(const glm::mat3& axes) {
    const glm::vec3 shear = abs(glm::vec3(dot(axes[1], axes[2]), dot(axes[2], axes[0]), dot(axes[0], axes[1])));
    const glm::vec3 sums = glm::vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])) +
                           (shear.x + shear.y + shear.z - shear);
    return std::sqrt(glm::max(sums.x, glm::max(sums.y, sums.z)));
}

}  // namespace highvane
