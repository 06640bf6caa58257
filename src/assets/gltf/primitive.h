// A glTF primitive as a Mesh.
#pragma once

#include "assets/gltf/document.h"
#include "core/math.h"

#include <highvane/mesh.h>

namespace highvane::files {

/// The TEXCOORD sets of the file that become a Mesh's two.
using UvSets = std::array<std::uint64_t, 2>;

/// An upper bound of the memory that `read_primitive` takes for the mesh at rest, from the JSON alone. Refuses one past
/// the limit.
std::uint64_t primitive_bytes(const Json& primitive, Document& document);

/// The mesh is empty if there is nothing to draw. Strips, fans and loops become lists. `skin_joints` is the
/// size of the smallest skin that it is drawn with; at 0 it gets no influences.
Mesh read_primitive(const Json& primitive, const UvSets& uv_sets, std::size_t skin_joints, Document& document);

}  // namespace highvane::files
