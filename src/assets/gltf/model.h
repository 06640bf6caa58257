// One scene of a glTF file as ModelData.
#pragma once

#include "assets/io/loader.h"

#include <highvane/model.h>

namespace highvane::files {

/// `file` is the content of the .gltf or .glb file at `path`. The model's materials are the file's, in its order,
/// and then glTF's default one if it is needed. A sidecar beside `path` is applied.
ModelData read_gltf(const Path& path, Bytes file, std::optional<std::size_t> scene, Loader& loader);

}  // namespace highvane::files
