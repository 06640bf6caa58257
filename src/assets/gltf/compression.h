// Geometry compressed by meshoptimizer or by Draco.
#pragma once

#include "assets/gltf/document.h"

namespace highvane::files {

/// The bytes of a buffer view whose EXT_meshopt_compression object is `json`.
Bytes decode_meshopt(const Json& json, ByteView packed, Loader& loader);

struct DracoMesh {
    std::vector<std::uint32_t> indices;  ///< A list of triangles; empty for a point cloud.
    std::map<std::string_view, Accessor> attributes;
};

/// `json` is the KHR_draco_mesh_compression object of `primitive`.
DracoMesh decode_draco(const Json& json, const Json& primitive, Document& document);

}  // namespace highvane::files
