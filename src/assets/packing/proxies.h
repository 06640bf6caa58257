// Shadow proxies. Hard edges and UV seams split a mesh's vertices, and a pass that writes only depth need not pay for
// that. Nor need it draw mirrored copies apart.
#pragma once

#include <highvane/mesh.h>

#include <cstdint>

namespace highvane::assets {

/// Triples the indices. The second third has the same triangles with one vertex for each position, unless vertices can
/// move apart. The last has those again, wound the other way, for mirrored copies.
/// @returns the length of a third, or 0 for a mesh that has no triangles, which is left as it is.
std::uint32_t append_proxy_indices(Mesh& mesh);

}  // namespace highvane::assets
