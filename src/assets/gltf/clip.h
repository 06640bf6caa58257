// A glTF animation as a Clip.
#pragma once

#include "assets/gltf/rig.h"

namespace highvane::files {

/// All but its name. Channels that drive nothing in `rig` are left out.
Clip read_clip(const Json& animation, const Rig& rig, Document& document);

}  // namespace highvane::files
