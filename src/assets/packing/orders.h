// Leaf cards lie many deep, and no one order puts the near ones first from every side. So they get six.
#pragma once

#include <highvane/mesh.h>

#include "assets/mesh/prepare.h"

namespace highvane::assets {

/// If the mesh is mostly small, open pieces, appends all of its levels six more times, with the pieces in rising order
/// along +X, -X, +Y, -Y, +Z and -Z. It follows `append_proxy_indices`, and each copy is as long as one of its thirds.
/// @returns whether it did.
bool append_card_orders(PreparedMesh& prepared);

}  // namespace highvane::assets
