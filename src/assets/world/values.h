// The parts of a world file that stand by themselves: an instance, the lighting, the cameras.
#pragma once

#include "assets/io/loader.h"

#include <highvane/world.h>

namespace highvane::files {

/// These leave `out` alone if the value is absent.
void read_direction(const Json& json, Vec3& out);
void read_length(const Json& json, std::optional<float>& out);
void read_layers(const Json& json, LayerMask& out);

/// Refuses a wrong version, and top-level keys that are unknown or not supported yet.
void check_world_keys(const Json& root);

void check_instance_keys(const Json& json);
/// All but its model, its materials, its mobility and what it hangs on.
Instance read_instance(const Json& json);
/// What `json` leaves out stays as it is in `transform`.
Transform read_transform(const Json& json, Transform transform = {});
/// These two look up names in a model.
WorldAnimation read_animation(const Json& json, const ModelData& model);
JointIndex find_joint(const Json& name, const ModelData& model);

Fog read_fog(const Json& json);
/// All but the environment's image, for which see `environment_image`.
Lighting read_lighting(const Json& root);
/// Where the file names that image; absent without an environment.
Json environment_image(const Json& root);

std::vector<CameraPath> read_cameras(const Json& cameras);

}  // namespace highvane::files
