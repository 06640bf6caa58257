// The caller's mesh, read as a list of primitives whose corners are complete vertices.
#pragma once

#include <highvane/mesh.h>

#include "assets/mesh/geometry.h"
#include "assets/mesh/motions.h"

#include <cstdint>
#include <span>
#include <vector>

namespace highvane::assets::preparation {

/// Holds a reference to the mesh. Primitives that would draw nothing in any pose are left out. Corners are numbered in
/// order: primitive times `corners_per_primitive()`, plus the place in the primitive.
class Source {
public:
    explicit Source(const Mesh& mesh);

    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] const Motions& motions() const { return motions_; }
    [[nodiscard]] std::uint32_t corners_per_primitive() const { return corners_per_primitive_; }
    [[nodiscard]] std::size_t corner_count() const { return indices_.size(); }
    [[nodiscard]] std::size_t primitive_count() const { return indices_.size() / corners_per_primitive_; }

    /// The mesh's vertex at each corner.
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }
    [[nodiscard]] glm::vec3 position(std::size_t corner) const { return to_glm(mesh_->positions[indices_[corner]]); }
    [[nodiscard]] Corners triangle(std::size_t primitive) const {
        return {position(3 * primitive), position((3 * primitive) + 1), position((3 * primitive) + 2)};
    }

    /// Gives each corner a tangent, in place of the mesh's.
    void set_tangents(std::vector<glm::vec4> tangents) { tangents_ = std::move(tangents); }
    [[nodiscard]] bool has_tangents() const { return !tangents_.empty() || !mesh_->tangents.empty(); }

    /// Has a unit normal wherever the mesh has normals or is made of triangles.
    [[nodiscard]] Vertex vertex(std::size_t corner) const;

private:
    [[nodiscard]] glm::vec3 normal(std::size_t corner) const;

    const Mesh* mesh_;
    Motions motions_;
    std::uint32_t corners_per_primitive_;
    std::vector<std::uint32_t> indices_;
    std::vector<glm::vec4> tangents_;
};

/// The indices of whole primitives, made if the mesh has none.
std::vector<std::uint32_t> whole_indices(const Mesh& mesh);

/// Numbers the distinct positions ("points") of a mesh.
struct Points {
    std::vector<std::uint32_t> of_vertex;
    std::size_t count = 0;
};

Points find_points(std::span<const Vec3> positions);

}  // namespace highvane::assets::preparation
