// A mesh made ready for drawing: complete vertices, in spatial chunks, each with its levels of detail.
#pragma once

#include <highvane/mesh.h>

#include "core/math.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace highvane::assets {

/// The most levels that a chunk has, the full one included.
inline constexpr std::size_t max_lods = 16;

struct Lod {
    std::uint32_t first_index = 0;  ///< Into PreparedMesh::mesh.indices.
    std::uint32_t index_count = 0;
    /// In the mesh's units; 0 for the full level. The level looks like the source where this length is at most a pixel.
    /// Its worst place may be up to twice as far off. This holds in a pose too, within the limits that Drift states.
    float error = 0;
};

struct Chunk {
    Box box;                ///< Around all its levels, at rest.
    std::vector<Lod> lods;  ///< The full level first, then by rising error. None is empty.
};

struct PreparedMesh {
    /// The vertices and indices of every level of every chunk. Triangles always have unit normals. Other attributes
    /// that the source lacks stay empty.
    ///
    /// A vertex's influences name each joint once, by falling weight, and add up to 1. Spare slots repeat its first
    /// joint with no weight, and there are no more slots than the busiest vertex of the source needs.
    Mesh mesh;
    /// Neighbours meet without cracks at any pair of levels. Empty if there is nothing to draw.
    std::vector<Chunk> chunks;
    Box box;
};

/// Takes a mesh that has been checked: finite values, and indices in range. Uses all cores, and gives the same bytes
/// each time. With `tangent_uv_set`, triangles that lack tangents get them from that set.
///
/// A skinned or morphed mesh gets one chunk, whose box is that of the mesh at rest. A dynamic mesh gets one chunk of
/// one level, and is left as it is but for getting indices: it gets neither normals nor tangents.
PreparedMesh prepare_mesh(const Mesh& source, std::optional<std::uint8_t> tangent_uv_set = {});

}  // namespace highvane::assets
