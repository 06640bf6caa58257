// The sprites and emitters of a world file.
#pragma once

#include "assets/io/loader.h"

#include <highvane/world.h>

namespace highvane::files {

bool has_sprites(const Json& root);
void read_sprites_and_emitters(const Json& root, Loader& loader, World& world);

}  // namespace highvane::files
