// Drops primitives that draw nothing, and completes the vertices of the rest.
#include "assets/mesh/source.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace highvane::assets::preparation {

std::vector<std::uint32_t> whole_indices(const Mesh& mesh) {
    std::vector<std::uint32_t> indices = mesh.indices;
    if (indices.empty()) {
        indices.resize(mesh.positions.size());
        std::iota(indices.begin(), indices.end(), 0U);
    }
    indices.resize(indices.size() - (indices.size() % corners_of(mesh.topology)));
    return indices;
}

Source::Source(const Mesh& mesh)
    : mesh_(&mesh), motions_(mesh), corners_per_primitive_(corners_of(mesh.topology)), indices_(whole_indices(mesh)) {
    const auto motion = [&](std::size_t corner) { return motions_.motion_of(indices_[corner]); };
    const auto stay_together = [&](std::size_t first, std::size_t second) {
        return position(first) == position(second) && motion(first) == motion(second);
    };
    const auto draws_nothing = [&](std::size_t primitive) {
        const std::size_t a = primitive * corners_per_primitive_;
        const std::size_t b = a + 1;
        const std::size_t c = a + 2;
        if (mesh.topology != Topology::triangles) return mesh.topology == Topology::lines && stay_together(a, b);
        if (face_normal(triangle(primitive)) != glm::vec3(0)) return false;
        // A pose can open a triangle that has no area at rest.
        return (motion(a) == motion(b) && motion(b) == motion(c)) || stay_together(a, b) || stay_together(b, c) ||
               stay_together(c, a);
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
        if (given != glm::vec3(0) || mesh_->topology != Topology::triangles) return or_up(given);
    }
    return mesh_->topology == Topology::triangles ? or_up(face_normal(triangle(corner / 3))) : glm::vec3(0);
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
            .color = read(mesh_->colors),
            .motion = motions_.motion_of(index),
            .turn = motions_.turn_of(index)};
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
