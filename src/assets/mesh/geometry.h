// The working form of a chunk or of one of its levels: interleaved vertices and indices.
#pragma once

#include "core/math.h"

#include <array>
#include <cstdint>
#include <vector>

namespace highvane::assets {

/// Attributes that the mesh lacks are zero. There is no padding, so vertices compare as bytes.
struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec4 tangent{};
    glm::vec4 uvs{};  ///< The first set in xy, the second in zw.
    glm::vec4 color{};
};

struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// The corners of a triangle, counter-clockwise.
using Corners = std::array<glm::vec3, 3>;

/// The front normal times twice the area.
inline glm::vec3 area_normal(const Corners& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// `vector` at unit length, however long or short it is; zero if it has no direction.
glm::vec3 unit_or_zero(const glm::dvec3& vector);

/// The unit front normal, or zero if the triangle has no area.
glm::vec3 face_normal(const Corners& corners);

Box bounds_of(const Geometry& geometry);

/// Merges equal vertices, drops unused ones, and puts the rest in order of first use.
void weld(Geometry& geometry);

/// Orders triangles for the vertex cache, and vertices for fetching.
void order_for_drawing(Geometry& geometry);

}  // namespace highvane::assets
