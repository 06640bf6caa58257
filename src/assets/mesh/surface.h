// A chunk as a connected surface that can be simplified.
#pragma once

#include "assets/mesh/geometry.h"

#include <array>
#include <cstdint>
#include <vector>

namespace highvane::assets::preparation {

inline constexpr std::uint32_t none = ~0U;
/// Edges at a busier point are left alone, so that the work for one edge is bounded.
inline constexpr std::uint32_t most_faces_at_point = 48;

/// What decides a corner's colour: both sets of texture coordinates, then the vertex colour.
using Paint = std::array<float, 8>;
inline constexpr std::size_t first_color_part = 4;

inline Paint paint_of(const Vertex& vertex) {
    const glm::vec4& uvs = vertex.uvs;
    const glm::vec4& color = vertex.color;
    return {uvs.x, uvs.y, uvs.z, uvs.w, color.r, color.g, color.b, color.a};
}

inline glm::vec4 uvs_of(const Paint& paint) {
    return {paint[0], paint[1], paint[2], paint[3]};
}

inline glm::vec4 color_of(const Paint& paint) {
    return {paint[4], paint[5], paint[6], paint[7]};
}

/// What decides how a corner is lit.
struct Basis {
    glm::vec3 normal{};
    glm::vec4 tangent{};
    std::uint32_t turn = 0;
    bool operator==(const Basis&) const = default;
};

struct Point {
    glm::vec3 position{};
    std::uint32_t motion = 0;           ///< One for all its corners, so that no pose opens a seam.
    std::uint32_t first_corner = none;  ///< A list through Face::next_corners. It may hold removed faces.
    std::uint32_t face_count = 0;
    std::uint32_t changes = 0;
    float outline_drift = 0;  ///< How far the outline here may have grown past the original.
    bool on_outline = false;
    bool locked = false;
};

/// One for each corner of a face.
using Numbers = std::array<std::uint32_t, 3>;

/// Corners that share a paint or a basis are continuous in it. All the paints of a face belong to its chart.
struct Face {
    Numbers points{};
    Numbers paints{};
    Numbers bases{};
    Numbers next_corners{};
    std::uint32_t chart = 0;
    std::uint32_t first_sample = none;  ///< A list through Surface::next_samples.
    float exposure = 1;                 ///< The share of it that shows from outside.
    /// Faces with the same swatch use the same part of the texture and about the same vertex colour.
    std::uint8_t swatch = 0;
    bool flat = false;  ///< Lit by its own plane, wherever that comes to lie.
    bool removed = false;
};

/// Faces keep the numbers of the original triangles.
struct Surface {
    std::vector<Point> points;
    std::vector<Face> faces;
    std::vector<Paint> paints;
    std::vector<Basis> bases;
    std::vector<std::uint32_t> next_samples;
    std::size_t face_count = 0;  ///< Of those not removed.

    [[nodiscard]] Corners corners(const Face& face) const {
        return {points[face.points[0]].position, points[face.points[1]].position, points[face.points[2]].position};
    }

    [[nodiscard]] Numbers motions(const Face& face) const {
        return {points[face.points[0]].motion, points[face.points[1]].motion, points[face.points[2]].motion};
    }

    /// Calls `visit(face, place)` for each remaining face that has `point` at that place.
    template <class Visit>
    void around(std::uint32_t point, Visit visit) const {
        for (std::uint32_t corner = points[point].first_corner; corner != none;) {
            const Face& face = faces[corner / 3];
            if (!face.removed) visit(corner / 3, corner % 3);
            corner = face.next_corners[corner % 3];
        }
    }

    /// Adds a corner to the list of its point.
    void link(std::uint32_t face, std::uint32_t place);
    void remove(std::uint32_t face);
};

/// The remaining faces, in order.
Geometry to_geometry(const Surface& surface);

}  // namespace highvane::assets::preparation
