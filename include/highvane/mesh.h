// Geometry in memory. The library prepares it for drawing: order, chunks, levels of detail, tangents.
#pragma once

#include <highvane/math.h>

#include <array>
#include <cstdint>
#include <vector>

namespace highvane {

/// Lines and points are one pixel wide and cast no shadow.
enum class Topology : std::uint8_t { triangles, lines, points };

/// How many indices make one triangle, line or point.
constexpr std::uint32_t corners_of(Topology topology) {
    return 3 - static_cast<std::uint32_t>(topology);
}

/// Each attribute is either empty or as long as `positions`.
struct Mesh {
    std::vector<Vec3> positions{};
    /// Without them, triangles are shaded flat, and lines and points are unlit.
    std::vector<Vec3> normals{};
    /// As in glTF: the bitangent is `cross(normal, xyz) * w`. Without them, a normal map gets MikkTSpace's.
    std::vector<Vec4> tangents{};
    /// Two sets of texture coordinates. (0, 0) is the top left corner of an image.
    std::array<std::vector<Vec2>, 2> uvs{};
    /// Linear RGBA from 0 to 1.
    std::vector<Vec4> colors{};
    /// Front faces wind counter-clockwise. Without indices, the vertices are taken in order.
    std::vector<std::uint32_t> indices{};
    Topology topology = Topology::triangles;
    bool operator==(const Mesh&) const = default;
};

}  // namespace highvane
