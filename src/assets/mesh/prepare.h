// A mesh made ready for drawing: complete vertices, in spatial chunks, each with its levels of detail.
#pragma once

#include <highvane/mesh.h>

#include "core/math.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace highvane::assets {

/// The most levels that a chunk has, the full one included.
inline constexpr std::size_t max_lods = 8;

struct Lod {
    std::uint32_t first_index = 0;  ///< Into PreparedMesh::mesh.indices.
    std::uint32_t index_count = 0;
    /// In the mesh's units; 0 for the full level. The level looks like the source where this length is at most a pixel.
    /// Its worst place may be up to twice as far off.
    float error = 0;
};

struct Chunk {
    Box box;                ///< Around all its levels.
    std::vector<Lod> lods;  ///< The full level first, then by rising error. None is empty.
};

struct PreparedMesh {
    /// The vertices and indices of every level of every chunk. Triangles always have unit normals. Other attributes
    /// that the source lacks stay empty.
    Mesh mesh;
    /// Neighbours meet without cracks at any pair of levels. Empty if there is nothing to draw.
    std::vector<Chunk> chunks;
    Box box;
};

/// Takes a mesh that has been checked: finite values, and indices in range. Uses all cores, and gives the same bytes
/// each time. With `tangent_uv_set`, triangles that lack tangents get them from that set.
PreparedMesh prepare_mesh(const Mesh& source, std::optional<std::uint8_t> tangent_uv_set = {});

}  // namespace highvane::assets
