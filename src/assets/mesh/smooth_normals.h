// Normals for meshes whose vertices change.
#pragma once

#include <highvane/mesh.h>

#include <span>
#include <vector>

namespace highvane::assets {

/// For each vertex, the unit mean of the normals of the triangles that have its index, weighted by their areas; +Y
/// where there is none. Empty for lines and points. The indices must be in range.
/// `positions` stand in for the mesh's own.
std::vector<Vec3> smooth_normals(const Mesh& mesh, std::span<const Vec3> positions);

}  // namespace highvane::assets
