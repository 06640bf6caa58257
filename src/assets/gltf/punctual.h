// KHR_lights_punctual.
#pragma once

#include "assets/gltf/rig.h"

#include <highvane/model.h>

namespace highvane::files {

/// Adds the light of `node`, if it has one, to the lights of `model`, or makes it the sun.
void add_node_light(std::size_t node, const Nodes& nodes, const Rig& rig, Document& document, ModelData& model);

}  // namespace highvane::files
