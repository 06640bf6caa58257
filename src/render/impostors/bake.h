// Draws the atlases of new impostors that are not in the cache, with the shaders and textures that draw their meshes.
#pragma once

#include "render/tables/tables.h"

namespace highvane::render {

/// Follows the update of the tables. Any shader may then read the atlases undeclared.
void bake_impostors(gpu::Frame& frame, const Shot& shot, const Tables& tables);

}  // namespace highvane::render
