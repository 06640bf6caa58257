#include "render/tables/placement.h"

#include "render/tables/halves.h"

namespace highvane::render {
namespace {

/// The largest sum of the sizes of the elements in a column.
double column_norm(const glm::dmat3& matrix) {
    const auto sum = [&](int column) { return dot(abs(matrix[column]), glm::dvec3(1)); };
    return max(sum(0), max(sum(1), sum(2)));
}

}  // namespace

Placement::Placement(const glm::dmat4& to_world, const Grid& grid)
    : to_world_(to_world), axes_(to_world), mirrored_(determinant(glm::dmat3(to_world)) < 0) {
    const glm::dmat3 axes(to_world);
    const glm::dvec3 origin(to_world[3]);
    row_.cell = grid.cell_of(origin);
    // Exact unless the transform shears, and then on the safe side.
    row_.scale = static_cast<float>(std::sqrt(column_norm(transpose(axes) * axes)));

    // Cofactors are the inverse transpose up to a factor, and exist even for a mesh that is scaled flat.
    glm::dmat3 normals(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    if (const double norm = column_norm(normals); norm > 0) normals *= (mirrored_ ? -1 : 1) / norm;

    const vec3 offset = grid.offset(origin, row_.cell);
    for (int row = 0; row < 3; ++row) {
        row_.to_cell.at(row) = {axes[0][row], axes[1][row], axes[2][row], offset[row]};
        row_.normal_rows.at(row) = to_halves({normals[0][row], normals[1][row], normals[2][row], 0});
    }
}

ItemRow Placement::row_for(const ChunkRow& chunk) const {
    ItemRow row = row_;
    for (int axis = 0; axis < 3; ++axis) row.center[axis] = dot(row.to_cell.at(axis), vec4(chunk.center, 1));
    for (const vec3 corner : {vec3(1, 1, 1), vec3(-1, 1, 1), vec3(1, -1, 1), vec3(1, 1, -1)}) {
        row.radius = max(row.radius, length(axes_ * (chunk.extent * corner)));
    }
    return row;
}

WorldBox Placement::box_for(const ChunkRow& chunk) const {
    return transformed({chunk.center - chunk.extent, chunk.center + chunk.extent}, to_world_);
}

}  // namespace highvane::render
