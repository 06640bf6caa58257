// Splits a big mesh into compact pieces that are culled and simplified separately.
#pragma once

#include "assets/mesh/source.h"

#include <cstdint>
#include <vector>

namespace highvane::assets::preparation {

struct Partition {
    /// The primitives of each chunk, in the source's order.
    std::vector<std::vector<std::uint32_t>> chunks;
    /// For each vertex of the mesh, whether more than one chunk uses its position.
    std::vector<bool> on_border;
};

/// The source has at least one primitive. One that is skinned or morphed stays whole, as its parts have no fixed place.
Partition split_into_chunks(const Source& source);

}  // namespace highvane::assets::preparation
