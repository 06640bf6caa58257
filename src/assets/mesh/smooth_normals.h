// Normals for meshes whose vertices change.
#pragma once

#include <highvane/mesh.h>

#include <vector>

namespace highvane::assets {

/// For each vertex, the unit mean of the normals of the triangles that have its index, weighted by their areas; +Y
/// where there is none. Empty for lines and points. The indices must be in range.
std::vector<Vec3> smooth_normals(const Mesh& mesh);

}  // namespace highvane::assets
