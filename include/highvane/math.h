// The plain value types that the API speaks in. Hosts convert from their own maths library.
#pragma once

#include <highvane/export.h>

#include <array>
#include <compare>
#include <cstdint>

namespace highvane {

struct Vec2 {
    float x = 0, y = 0;
    auto operator<=>(const Vec2&) const = default;
};

/// A direction, a size or a linear RGB colour.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    auto operator<=>(const Vec3&) const = default;
};

/// A linear RGBA colour, or a tangent with its handedness.
struct Vec4 {
    float x = 0, y = 0, z = 0, w = 0;
    auto operator<=>(const Vec4&) const = default;
};

/// A place in the world. Doubles, so that a scene far from the origin does not shake.
struct Position {
    double x = 0, y = 0, z = 0;
    bool operator==(const Position&) const = default;
};

/// A rotation. Its length does not matter, as long as it is not zero.
struct HIGHVANE_API Quaternion {
    float x = 0, y = 0, z = 0, w = 1;
    bool operator==(const Quaternion&) const = default;

    /// A right-handed turn: 90 degrees about +Y takes +Z to +X.
    static Quaternion about(Vec3 axis, float degrees);
};

/// A 4x4 matrix for column vectors, stored column by column: the translation is in elements 12 to 14.
using Matrix = std::array<double, 16>;

/// Applies `basis`, then `scale`, then `rotation`, then `position`.
struct HIGHVANE_API Transform {
    Position position{};
    Quaternion rotation{};
    Vec3 scale{1, 1, 1};
    /// The columns of a general 3x3 matrix, for what rotation and scale cannot say, such as shear.
    std::array<Vec3, 3> basis{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    bool operator==(const Transform&) const = default;

    /// The bottom row is ignored.
    static Transform from_matrix(const Matrix& matrix);
    [[nodiscard]] Matrix matrix() const;
};

struct Bounds {
    Position min{}, max{};
};

/// In pixels or texels.
struct Size {
    std::uint32_t width = 0, height = 0;
    bool operator==(const Size&) const = default;
};

/// Counted from the top left corner.
struct Pixel {
    std::uint32_t x = 0, y = 0;
    bool operator==(const Pixel&) const = default;
};

/// It starts at `origin`. The length of `direction` does not matter, as long as it is not zero.
struct Ray {
    Position origin{};
    Vec3 direction{0, 0, -1};
};

enum class UpAxis : std::uint8_t { y, z };

/// The conventions of a right-handed coordinate system. The defaults are those of glTF.
struct HIGHVANE_API Space {
    UpAxis up = UpAxis::y;
    double units_per_metre = 1;
    bool operator==(const Space&) const = default;

    /// The transform that takes this space's coordinates to `other`'s. From Y-up to Z-up, +Z becomes -Y.
    [[nodiscard]] Transform to(const Space& other) const;
};

}  // namespace highvane
