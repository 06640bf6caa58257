// The lines that the viewer draws into the world.
#pragma once

#include <highvane/renderer.h>

#include "viewer/selection.h"

#include <vector>

namespace highvane::tools::viewer {

/// What `camera` sees in a view of `size`, out to its far plane or the end of `bounds`.
std::vector<DebugLine> frustum_lines(const Camera& camera, Size size, const Bounds& bounds);

/// A box around the selected part as it is at `time`. A skinned one has no fixed shape, and gets its joints' bones.
std::vector<DebugLine> selection_lines(const Scene& scene, const Selection& selection, double time);

}  // namespace highvane::tools::viewer
