// Keeps a surface's lists, and turns it back into vertices.
#include "assets/mesh/surface.h"

namespace highvane::assets::preparation {
namespace {

/// A flat face shares a vertex whose normal is within about 8 degrees of its plane's.
constexpr float shared_normal_cosine = 0.99F;

/// Whether a corner can share the vertex. `plane` is the normal of a flat face, and otherwise zero.
bool serves(const Vertex& vertex, const Basis& basis, const glm::vec3& plane) {
    if (vertex.turn != basis.turn) return false;
    if (plane == glm::vec3(0)) return vertex.normal == basis.normal && vertex.tangent == basis.tangent;
    return glm::dot(vertex.normal, plane) >= shared_normal_cosine &&
           glm::distance(vertex.tangent, basis.tangent) < 0.15F;
}

}  // namespace

void Surface::link(std::uint32_t face, std::uint32_t place) {
    Point& point = points[faces[face].points[place]];
    faces[face].next_corners[place] = point.first_corner;
    point.first_corner = (3 * face) + place;
    ++point.face_count;
}

void Surface::remove(std::uint32_t face) {
    faces[face].removed = true;
    --face_count;
    for (const std::uint32_t point : faces[face].points) --points[point].face_count;
}

Geometry to_geometry(const Surface& surface) {
    Geometry geometry;
    // The vertices made so far for each paint, as a list.
    std::vector<std::uint32_t> first_vertices(surface.paints.size(), none);
    std::vector<std::uint32_t> next_vertices;
    for (const Face& face : surface.faces) {
        if (face.removed) continue;
        const glm::vec3 plane = face.flat ? face_normal(surface.corners(face)) : glm::vec3(0);
        const bool flat = plane != glm::vec3(0);
        for (std::size_t place = 0; place < 3; ++place) {
            Basis basis = surface.bases[face.bases[place]];
            if (flat && glm::dot(basis.normal, plane) < shared_normal_cosine) basis.normal = plane;
            if (basis.tangent.w != 0) basis.tangent = {tangent_across(basis.normal, basis.tangent), basis.tangent.w};
            std::uint32_t& first = first_vertices[face.paints[place]];
            std::uint32_t index = first;
            while (index != none && !serves(geometry.vertices[index], basis, plane)) index = next_vertices[index];
            if (index == none) {
                const Paint& paint = surface.paints[face.paints[place]];
                const Point& point = surface.points[face.points[place]];
                next_vertices.push_back(first);
                first = index = static_cast<std::uint32_t>(geometry.vertices.size());
                geometry.vertices.push_back({.position = point.position,
                                             .normal = basis.normal,
                                             .tangent = basis.tangent,
                                             .uvs = uvs_of(paint),
                                             .color = color_of(paint),
                                             .motion = point.motion,
                                             .turn = basis.turn});
            }
            geometry.indices.push_back(index);
        }
    }
    return geometry;
}

}  // namespace highvane::assets::preparation
