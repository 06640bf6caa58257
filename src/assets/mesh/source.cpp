// Drops primitives that draw nothing, and completes the vertices of the rest.
#include "assets/mesh/source.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace highvane::assets::preparation {

Source::Source(const Mesh& mesh)
    : mesh_(&mesh), corners_per_primitive_(corners_of(mesh.topology)), indices_(mesh.indices) {
    if (indices_.empty()) {
        indices_.resize(mesh.positions.size());
        std::iota(indices_.begin(), indices_.end(), 0U);
    }
    const auto draws_nothing = [&](std::size_t primitive) {
        if (mesh.topology == Topology::triangles) return face_normal(triangle(primitive)) == glm::vec3(0);
        return mesh.topology == Topology::lines && position(2 * primitive) == position((2 * primitive) + 1);
    };
    std::size_t kept = 0;
    for (std::size_t primitive = 0; primitive < primitive_count(); ++primitive) {
        if (draws_nothing(primitive)) continue;
        for (std::size_t place = 0; place < corners_per_primitive_; ++place) {
            indices_[kept++] = indices_[(primitive * corners_per_primitive_) + place];
        }
    }
    indices_.resize(kept);
}

glm::vec3 Source::normal(std::size_t corner) const {
    if (!mesh_->normals.empty()) {
        const glm::vec3 given = unit_or_zero(to_glm(mesh_->normals[indices_[corner]]));
        if (given != glm::vec3(0)) return given;
        if (mesh_->topology != Topology::triangles) return {0, 1, 0};
    }
    return mesh_->topology == Topology::triangles ? face_normal(triangle(corner / 3)) : glm::vec3(0);
}

Vertex Source::vertex(std::size_t corner) const {
    const std::uint32_t index = indices_[corner];
    const auto read = [index]<class Value>(const std::vector<Value>& attribute) {
        // Adding zero turns -0 into +0, so that equal values weld.
        return to_glm(attribute.empty() ? Value{} : attribute[index]) + 0.0F;
    };
    return {.position = read(mesh_->positions),
            .normal = normal(corner),
            .tangent = tangents_.empty() ? read(mesh_->tangents) : tangents_[corner],
            .uvs = {read(mesh_->uvs[0]), read(mesh_->uvs[1])},
            .color = read(mesh_->colors)};
}

Points find_points(std::span<const Vec3> positions) {
    std::vector<glm::vec3> unsigned_zeros(positions.size());
    std::ranges::transform(positions, unsigned_zeros.begin(), [](Vec3 position) { return to_glm(position) + 0.0F; });
    Points points{.of_vertex = std::vector<std::uint32_t>(positions.size())};
    points.count = meshopt_generateVertexRemap(points.of_vertex.data(), nullptr, positions.size(),
                                               unsigned_zeros.data(), positions.size(), sizeof(glm::vec3));
    return points;
}

}  // namespace highvane::assets::preparation
