// Normals, bounds, welding and draw order of interleaved geometry.
#include "assets/mesh/geometry.h"

#include <meshoptimizer.h>

namespace highvane::assets {

glm::vec3 unit_or_zero(const glm::dvec3& vector) {
    const double length = glm::length(vector);
    // Adding zero turns -0 into +0, so that equal directions have equal bytes.
    return length > 0 ? glm::vec3(vector / length) + 0.0F : glm::vec3(0);
}

glm::vec3 face_normal(const Corners& corners) {
    const glm::dvec3 origin = corners[0];
    return unit_or_zero(glm::cross(glm::dvec3(corners[1]) - origin, glm::dvec3(corners[2]) - origin));
}

Box bounds_of(const Geometry& geometry) {
    Box box;
    for (const Vertex& vertex : geometry.vertices) box.add(vertex.position);
    return box;
}

void weld(Geometry& geometry) {
    auto& [vertices, indices] = geometry;
    std::vector<std::uint32_t> remap(vertices.size());
    std::vector<Vertex> unique(meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(),
                                                           vertices.data(), vertices.size(), sizeof(Vertex)));
    meshopt_remapVertexBuffer(unique.data(), vertices.data(), vertices.size(), sizeof(Vertex), remap.data());
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
    vertices = std::move(unique);
}

void order_for_drawing(Geometry& geometry) {
    auto& [vertices, indices] = geometry;
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                                vertices.size(), sizeof(Vertex)));
}

}  // namespace highvane::assets
