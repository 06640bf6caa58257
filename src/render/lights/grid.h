// Divides a view into clusters.
#pragma once

#include "render/lights/selection.h"

namespace highvane::render {

/// The slices span only the depths at which there are lights.
ClusterGrid cluster_grid(const Shot& shot, const LightSelection& lights);

/// The job for a group, but for where its records and masks start.
LightJob job_for(const ClusterGrid& grid, const Lens& lens, const GroupNode& leaf);

}  // namespace highvane::render
