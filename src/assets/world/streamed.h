// The instances of a world file that have a distance, and so are loaded only when the camera is near.
#pragma once

#include "assets/world/outline.h"

namespace highvane::files {

/// They keep `file`, and read their worlds as `loader` would.
std::vector<StreamedWorld> streamed_worlds(const std::shared_ptr<const WorldFile>& file, const Loader& loader);

}  // namespace highvane::files
