// A glTF primitive as a Mesh.
#pragma once

#include "assets/gltf/document.h"
#include "core/math.h"

#include <highvane/mesh.h>

namespace highvane::files {

/// The TEXCOORD sets of the file that become a Mesh's two.
using UvSets = std::array<std::uint64_t, 2>;

/// What is baked into the vertices.
struct Pose {
    std::vector<float> morph_weights{};
    std::vector<glm::mat4> joints{};  ///< From the mesh at rest to the mesh as posed. Empty without a skin.
};

/// An upper bound of the memory that `read_primitive` takes, from the JSON alone. Refuses one past the limit.
std::uint64_t primitive_bytes(const Json& primitive, Document& document);

/// The mesh is empty if there is nothing to draw. Strips, fans and loops become lists.
Mesh read_primitive(const Json& primitive, const UvSets& uv_sets, const Pose& pose, Document& document);

}  // namespace highvane::files
