// The working form of a chunk or of one of its levels: interleaved vertices and indices.
#pragma once

#include "core/math.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace highvane::assets::preparation {

/// Attributes that the mesh lacks are zero. There is no padding, so vertices compare as bytes.
struct Vertex {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec4 tangent{};
    glm::vec4 uvs{};  ///< The first set in xy, the second in zw.
    glm::vec4 color{};
    std::uint32_t motion = 0;  ///< See Motions.
    std::uint32_t turn = 0;
};

/// The corners of a triangle, counter-clockwise.
using Corners = std::array<glm::vec3, 3>;

/// Corners are numbered three to a triangle. This is the next one in the same triangle.
constexpr std::uint32_t next_corner(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

struct Geometry {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    [[nodiscard]] const Vertex& at_corner(std::size_t corner) const { return vertices[indices[corner]]; }
    [[nodiscard]] Corners triangle(std::size_t index) const {
        return {at_corner(3 * index).position, at_corner((3 * index) + 1).position,
                at_corner((3 * index) + 2).position};
    }
};

/// The front normal times twice the area.
inline glm::vec3 area_normal(const Corners& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// `vector` at unit length, however long or short it is; zero if it has no direction.
glm::vec3 unit_or_zero(const glm::dvec3& vector);

/// `normal`, or +Y in place of zero.
inline glm::vec3 or_up(const glm::vec3& normal) {
    return normal == glm::vec3(0) ? glm::vec3(0, 1, 0) : normal;
}

/// The unit front normal, or zero if the triangle has no area.
glm::vec3 face_normal(const Corners& corners);

/// The unit vector nearest to `direction` that is at right angles to the unit `normal`; any such if none is nearest.
glm::vec3 tangent_across(const glm::vec3& normal, const glm::vec3& direction);

Box bounds_of(const Geometry& geometry);

/// One index for each corner, and one vertex for all that are equal.
Geometry weld(std::span<const Vertex> corners);

/// Orders triangles for the vertex cache, and vertices for fetching.
void order_for_drawing(Geometry& geometry);

}  // namespace highvane::assets::preparation
