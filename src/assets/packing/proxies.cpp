#include "assets/packing/proxies.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <span>

namespace highvane::assets {

std::uint32_t append_proxy_indices(Mesh& mesh) {
    const std::size_t count = mesh.indices.size();
    if (mesh.topology != Topology::triangles || count == 0) return 0;
    mesh.indices.resize(3 * count);
    const auto third = [&](std::size_t index) { return std::span(mesh.indices).subspan(index * count, count); };
    if (mesh.dynamic || !mesh.influences.empty() || !mesh.morph_targets.empty()) {
        std::ranges::copy(third(0), third(1).begin());
    } else {
        meshopt_generateShadowIndexBuffer(third(1).data(), third(0).data(), count, mesh.positions.data(),
                                          mesh.positions.size(), sizeof(Vec3), sizeof(Vec3));
    }
    std::ranges::copy(third(1), third(2).begin());
    for (std::size_t corner = 0; corner < count; corner += 3) std::swap(third(2)[corner + 1], third(2)[corner + 2]);
    return static_cast<std::uint32_t>(count);
}

}  // namespace highvane::assets
