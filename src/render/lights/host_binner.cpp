#include "render/lights/host_binner.h"

#include <algorithm>

namespace highvane::render {

HostBins bin_on_host(const LightTable& table, const LightSelection& lights, std::span<const LightShadow> shadows,
                     const ClusterGrid& grid, bool clustered) {
    HostBins bins;
    std::vector<vec4> spheres;
    std::vector<std::vector<uint>> by_tile(std::size_t{grid.tiles.x} * grid.tiles.y);
    for (const GroupNode* leaf : lights.groups) {
        for (const GroupMember& member : leaf->members) {
            const auto index = static_cast<uint>(bins.records.size());
            const LightRow& row = table.rows()[member.item];
            const auto shadow = std::ranges::find(shadows, member.item, &LightShadow::light);
            const bool nearby = std::ranges::count(lights.nearby, member.item) > 0;
            LightRecord record = light_record(lights.lens, row);
            if (nearby) record.look.color = vec3(0);
            bins.records.push_back(shadow != shadows.end() ? with_shadow(record, *shadow) : record);

            const ivec4 touched = tiles_touched(
                grid, spheres.emplace_back(in_eye_axes(grid, sphere_around(record.position, row.range, row.look))));
            bins.lights_in_view += touched.x <= touched.y && touched.z <= touched.w ? 1 : 0;
            for (int y = touched.z; y <= touched.w && clustered && !nearby; ++y) {
                for (int x = touched.x; x <= touched.y; ++x) by_tile[y * grid.tiles.x + x].push_back(index);
            }
        }
    }

    bins.clusters.assign(by_tile.size() * cluster_slices, {every_light, bins.records.size()});
    for (uint cluster = 0; cluster < bins.clusters.size() && clustered; ++cluster) {
        const uint tile = cluster / cluster_slices;
        const ClusterBox box = cluster_box(grid, {tile % grid.tiles.x, tile / grid.tiles.x}, cluster % cluster_slices);
        const std::size_t first = bins.indices.size();
        std::ranges::copy_if(by_tile[tile], std::back_inserter(bins.indices),
                             [&](uint light) { return touches(box, spheres[light]); });
        bins.clusters[cluster] = {first, bins.indices.size() - first};
    }
    return bins;
}

}  // namespace highvane::render
