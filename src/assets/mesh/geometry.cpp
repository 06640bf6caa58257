// Normals, bounds, welding and draw order of interleaved geometry.
#include "assets/mesh/geometry.h"

#include <meshoptimizer.h>

#include <algorithm>

namespace highvane::assets::preparation {

glm::vec3 unit_or_zero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    // Adding zero turns -0 into +0, so that equal directions have equal bytes.
    return length > 0 ? glm::vec3(vector / length) + 0.0F : glm::vec3(0);
}

glm::vec3 face_normal(const Corners& corners) {
    const glm::dvec3 origin = corners[0];
    return unit_or_zero(glm::cross(glm::dvec3(corners[1]) - origin, glm::dvec3(corners[2]) - origin));
}

glm::vec3 tangent_across(const glm::vec3& normal, const glm::vec3& direction) {
    const glm::vec3 unit = unit_or_zero(direction);
    const glm::vec3 across = unit - (normal * glm::dot(normal, unit));
    if (glm::dot(across, across) > 1e-8F) return unit_or_zero(across);
    return unit_or_zero(glm::cross(normal, std::abs(normal.y) < 0.9F ? glm::vec3(0, -1, 0) : glm::vec3(0, 0, 1)));
}

Box bounds_of(const Geometry& geometry) {
    Box box;
    for (const Vertex& vertex : geometry.vertices) box.add(vertex.position);
    return box;
}

Geometry weld(std::span<const Vertex> corners) {
    Geometry geometry{.indices = std::vector<std::uint32_t>(corners.size())};
    auto& [vertices, indices] = geometry;
    vertices.resize(meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(), corners.data(), corners.size(),
                                                sizeof(Vertex)));
    meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), sizeof(Vertex), indices.data());
    return geometry;
}

namespace {

void put_undersides_last(Geometry& geometry) {
    std::vector<std::uint32_t> sides;
    std::vector<std::uint32_t> undersides;
    for (auto corner = geometry.indices.begin(); corner != geometry.indices.end(); corner += 3) {
        const auto at = [&](int place) { return geometry.vertices[corner[place]].position; };
        const glm::vec3 normal = cross(at(1) - at(0), at(2) - at(0));
        auto& list = normal.y < -0.9F * length(normal) ? undersides : sides;
        list.insert(list.end(), corner, corner + 3);
    }
    std::ranges::copy(undersides, std::ranges::copy(sides, geometry.indices.begin()).out);
}

}  // namespace

void order_for_drawing(Geometry& geometry) {
    auto& [vertices, indices] = geometry;
    if (indices.empty()) return;
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    // Outer faces first, and undersides last, since they are mostly seen from behind, through what lies above them.
    constexpr float cache_misses_allowed = 1.05F;
    meshopt_optimizeOverdraw(indices.data(), indices.data(), indices.size(), &vertices.front().position.x,
                             vertices.size(), sizeof(Vertex), cache_misses_allowed);
    put_undersides_last(geometry);
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                                vertices.size(), sizeof(Vertex)));
}

}  // namespace highvane::assets::preparation
