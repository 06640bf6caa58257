// A world file, with all that it refers to, as a World.
#pragma once

#include "assets/world/outline.h"

#include <highvane/world.h>

namespace highvane::files {

/// `text` is the content of the world file at `path`. Nested worlds are flattened or hung on a carrier, and only
/// models that are placed are kept.
World read_world(const Path& path, Bytes text, Loader& loader, Nesting nesting = Nesting::streamed);

}  // namespace highvane::files
