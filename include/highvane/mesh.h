// Geometry in memory. The library prepares it for drawing: order, chunks, levels of detail, tangents.
#pragma once

#include <highvane/math.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace highvane {

/// Lines and points are one pixel wide and cast no shadow.
enum class Topology : std::uint8_t { triangles, lines, points };

/// How many indices make one triangle, line or point.
constexpr std::uint32_t corners_of(Topology topology) {
    return 3 - static_cast<std::uint32_t>(topology);
}

struct Influence {
    std::uint32_t joint = 0;  ///< Into the Skin of the part that draws the mesh.
    float weight = 0;
    bool operator==(const Influence&) const = default;
};

/// What a weight of 1 adds to each vertex. Each list is either empty or as long as the mesh's `positions`.
struct MorphTarget {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};
    std::vector<Vec3> tangents{};
    bool operator==(const MorphTarget&) const = default;
};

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
    /// Equally many for each vertex in turn, and all are used. A vertex's weights are scaled to add up to 1; if they
    /// are all 0, it follows its first joint.
    std::vector<Influence> influences{};
    std::vector<MorphTarget> morph_targets{};
    /// Lets `Scene::set_vertices` change it in place, as for cloth and trails. It is then drawn as it is, whole and
    /// without levels of detail. If it has no normals, smooth ones are kept up to date. It cannot be skinned or
    /// morphed.
    bool dynamic = false;
    bool operator==(const Mesh&) const = default;
};

/// New values for the vertices of a dynamic mesh, from `first` on. An empty span leaves its attribute alone.
struct VertexUpdate {
    std::size_t first = 0;
    std::span<const Vec3> positions{};
    std::span<const Vec3> normals{};
    std::span<const Vec2> uvs{};  ///< Of the first set.
    std::span<const Vec4> colors{};
};

}  // namespace highvane
