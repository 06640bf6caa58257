// Adds each triangle's area vector to its corners.
#include "assets/mesh/smooth_normals.h"

#include "assets/mesh/geometry.h"

#include <algorithm>

namespace highvane::assets {

std::vector<Vec3> smooth_normals(const Mesh& mesh, std::span<const Vec3> positions) {
    if (mesh.topology != Topology::triangles) return {};
    const std::size_t corner_count = mesh.indices.empty() ? positions.size() : mesh.indices.size();
    const auto vertex = [&](std::size_t corner) { return mesh.indices.empty() ? corner : mesh.indices[corner]; };
    const auto position = [&](std::size_t corner) { return glm::dvec3(to_glm(positions[vertex(corner)])); };
    std::vector<glm::dvec3> sums(positions.size());
    for (std::size_t first = 0; first + 3 <= corner_count; first += 3) {
        const glm::dvec3 origin = position(first);
        const glm::dvec3 area = glm::cross(position(first + 1) - origin, position(first + 2) - origin);
        for (std::size_t corner = first; corner < first + 3; ++corner) sums[vertex(corner)] += area;
    }
    std::vector<Vec3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(), [](const glm::dvec3& sum) {
        return from_glm(preparation::or_up(preparation::unit_or_zero(sum)));
    });
    return normals;
}

}  // namespace highvane::assets
