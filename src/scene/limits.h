// The checks of single values, which all of the scene's checks are made of.
#pragma once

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

inline void check_rotation(const Quaternion& rotation) {
    const Vec4 values{rotation.x, rotation.y, rotation.z, rotation.w};
    check_each("rotation", values, -largest);
    if (values == Vec4{}) fail("rotation is zero");
}

inline std::string named(std::string_view noun, const std::string& name) {
    return name.empty() ? std::string(noun) : fmt::format(R"({} "{}")", noun, name);
}

}  // namespace highvane::scene
