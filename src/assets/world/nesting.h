// How an instance of a nested world, a group, places that world's instances, its members, and its lights.
#pragma once

#include "assets/io/loader.h"
#include "assets/world/hierarchy.h"

#include <highvane/world.h>

namespace highvane::files {

/// Whether the group `json` must stay an instance of its own, as the parent of its members. `has_paths` tells whether a
/// member without a parent has keys.
bool needs_carrier(const Json& json, const Attachment& attachment, bool has_paths);

struct GroupPlacement {
    Json json;
    Instance group;
    std::size_t first;                   ///< Where its members begin among the flattened instances.
    std::optional<std::size_t> carrier;  ///< Where the group itself is, if it stays.
};

/// Fills `out` with `members` as they are placed.
void place_members(const GroupPlacement& placement, std::span<const WorldInstance> members,
                   std::span<WorldInstance> out, Loader& loader);

/// The same for the lights of its world.
void place_lights(const GroupPlacement& placement, std::span<const WorldLight> lights, std::span<WorldLight> out,
                  Loader& loader);

}  // namespace highvane::files
