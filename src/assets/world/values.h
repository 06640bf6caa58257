// The parts of a world file that stand by themselves: an instance, the lighting, the cameras.
#pragma once

#include "assets/io/loader.h"

#include <highvane/world.h>

namespace highvane::files {

/// Refuses a wrong version, and top-level keys that are unknown or not supported yet.
void check_world_keys(const Json& root);

/// Refuses keys that are unknown or not supported yet.
void check_instance_keys(const Json& json);
/// All but its model and its materials.
Instance read_instance(const Json& json);

/// All but the environment's image, for which see `environment_image`.
Lighting read_lighting(const Json& root);
/// Where the file names that image; absent without an environment.
Json environment_image(const Json& root);

std::vector<CameraPath> read_cameras(const Json& cameras);

}  // namespace highvane::files
