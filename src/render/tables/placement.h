// What follows from the transform of a part. It is worked out when that changes, and never for each frame.
#pragma once

#include "core/math.h"
#include "render/tables/grid.h"
#include "render/tables/rows.h"

namespace highvane::render {

/// Sets the members of `row` that say where it lies. @returns whether the transform mirrors.
inline bool set_placement(ItemRow& row, const glm::dmat4& to_world, const Grid& grid) {
    const mat3 axes(to_world);
    const glm::dvec3 origin(to_world[3]);
    row.cell = grid.cell_of(origin);
    row.scale = stretch_of(axes);
    const vec3 offset = grid.offset(origin, row.cell);
    for (int i = 0; i < 3; ++i) row.to_cell[i] = {axes[0][i], axes[1][i], axes[2][i], offset[i]};
    row.normal_rows = normal_rows_of(row.to_cell, row.scale);
    return dot(cross(glm::dvec3(to_world[0]), glm::dvec3(to_world[1])), glm::dvec3(to_world[2])) < 0;
}

}  // namespace highvane::render
