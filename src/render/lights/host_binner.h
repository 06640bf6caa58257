// Bins lights on the CPU, by the same rules as the device, and as the reference for it.
#pragma once

#include "render/lights/selection.h"

#include <span>
#include <vector>

namespace highvane::render {

struct HostBins {
    std::vector<LightRecord> records;
    std::vector<uvec2> clusters;
    std::vector<uint> indices;
    std::uint64_t lights_in_view = 0;
};

/// Unless `clustered`, every cluster gets every light.
HostBins bin_on_host(const LightTable& table, const LightSelection& lights, std::span<const LightShadow> shadows,
                     const ClusterGrid& grid, bool clustered);

}  // namespace highvane::render
