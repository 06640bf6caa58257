// The steps of adding a world, which a region takes one at a time.
#pragma once

#include "scene/state.h"

namespace highvane::scene {

/// Converts it to the scene's space, and checks it. The meshes and images of a prepared one have been checked.
void convert_and_check(World& world, bool prepared, const State& state);

/// The part of those checks that depends on what else is in the scene.
void check_landscape_fits(const World& world, const State& state);

/// Each of `shared` that is not null stands in for that mesh of the data.
ModelId add_checked(ModelData data, State& state, std::span<const SharedMesh> shared = {});

/// Adds all but its lighting and its models, which `members` has already.
void add_contents(World world, Members& members, State& state);

}  // namespace highvane::scene
