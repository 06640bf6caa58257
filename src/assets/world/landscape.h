// The terrain, scatter and water of a world file.
#pragma once

#include "assets/io/loader.h"

#include <highvane/landscape.h>

namespace highvane::files {

bool has_landscape(const Json& root);

/// Takes one terrain, or an array of tiles.
std::vector<Terrain> read_terrains(const Json& json, Loader& loader, Warnings& warnings);
/// All but its model.
Scatter read_scatter(const Json& json, Loader& loader);
Water read_water(const Json& json);

}  // namespace highvane::files
