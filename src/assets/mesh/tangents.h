// Tangents for normal maps that were baked in MikkTSpace (Mikkelsen, 2008).
#pragma once

#include "assets/mesh/source.h"

#include <cstdint>
#include <vector>

namespace highvane::assets::preparation {

/// For each corner of the triangles: a unit tangent at right angles to its normal, and glTF's sign in w.
std::vector<glm::vec4> make_tangents(const Source& source, std::uint8_t uv_set);

}  // namespace highvane::assets::preparation
