#include "assets/packing/proxies.h"

#include <meshoptimizer.h>

namespace highvane::assets {

std::uint32_t append_proxy_indices(Mesh& mesh) {
    if (mesh.topology != Topology::triangles || !mesh.influences.empty() || !mesh.morph_targets.empty()) return 0;
    const std::size_t count = mesh.indices.size();
    if (count == 0) return 0;
    mesh.indices.resize(2 * count);
    meshopt_generateShadowIndexBuffer(mesh.indices.data() + count, mesh.indices.data(), count, mesh.positions.data(),
                                      mesh.positions.size(), sizeof(Vec3), sizeof(Vec3));
    return static_cast<std::uint32_t>(count);
}

}  // namespace highvane::assets
