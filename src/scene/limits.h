// The checks of single values, which all of the scene's checks are made of.
#pragma once

#include <highvane/landscape.h>

#include "core/fail.h"
#include "core/math.h"

#include <string>
#include <string_view>

namespace highvane::scene {

/// Far past any real value, and small enough that products of a few such stay finite.
inline constexpr double largest = 1e12;
/// How far from the origin anything may lie. A double still resolves a micrometre there.
inline constexpr double world_reach_metres = 1e9;

inline void check_range(std::string_view name, double value, double low = 0, double high = largest) {
    if (value >= low && value <= high) return;
    fail("{} is {}, and must be from {:g} to {:g}", name, value, low, high);
}

template <class Vector>
void check_each(std::string_view name, const Vector& vector, double low = 0, double high = largest) {
    const auto values = to_glm(vector);
    for (int i = 0; i < values.length(); ++i) check_range(name, values[i], low, high);
}

inline void check_interval(std::string_view name, Interval interval, double low, double high) {
    check_range(name, interval.low, low, high);
    check_range(name, interval.high, low, high);
    if (interval.high < interval.low) fail("{} is from {} to {}, and must not fall", name, interval.low, interval.high);
}

inline void check_rotation(const Quaternion& rotation) {
    const Vec4 values{rotation.x, rotation.y, rotation.z, rotation.w};
    check_each("rotation", values, -largest);
    if (values == Vec4{}) fail("rotation is zero");
}

/// A quick test that almost every transform passes. One that fails it needs the full check.
inline bool is_plainly_sound(const Transform& transform, const Space& space) {
    const auto& [position, rotation, scale, basis] = transform;
    const glm::vec4 turn = abs(glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    const glm::vec3 sizes = abs(to_glm(scale)) + abs(to_glm(basis[0])) + abs(to_glm(basis[1])) + abs(to_glm(basis[2]));
    const float turn_sum = turn.x + turn.y + turn.z + turn.w;
    return turn_sum > 0 && turn_sum + sizes.x + sizes.y + sizes.z < largest / 2 &&
           std::abs(position.x) + std::abs(position.y) + std::abs(position.z) <
               world_reach_metres * space.units_per_metre;
}

inline std::string named(std::string_view noun, const std::string& name) {
    return name.empty() ? std::string(noun) : fmt::format(R"({} "{}")", noun, name);
}

}  // namespace highvane::scene
