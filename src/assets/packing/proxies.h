// Shadow proxies. Hard edges and UV seams split a mesh's vertices, and a pass that writes only depth need not pay for
// that.
#pragma once

#include <highvane/mesh.h>

#include <cstdint>

namespace highvane::assets {

/// Doubles the indices: the second half has the same triangles, with one vertex for each position.
/// @returns where that half starts, or 0 for a mesh that deforms or has no triangles, which is left as it is.
std::uint32_t append_proxy_indices(Mesh& mesh);

}  // namespace highvane::assets
