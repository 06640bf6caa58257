// Lists what a frame draws. The CPU applies the rules that the device does, and asks it only what was hidden.
#include "render/visibility/visibility.h"

#include <cstring>
#include <limits>

namespace highvane::render {
namespace {

DrawnChunk chunk_drawn(const scene::State& scene, const ItemRow& item) {
    if ((item.flags & item_is_patch) != 0) return {.kind = DrawnKind::terrain};
    const InstanceId instance = scene.instances.id_at(item.instance);
    if ((item.flags & item_is_impostor) != 0) return {.kind = DrawnKind::impostor, .instance = instance};
    const MaterialId material = scene.materials.id_at(item.material);
    if ((item.flags & item_is_plant) != 0) return {.kind = DrawnKind::plant, .material = material};
    return {.instance = instance, .part = item.detail, .material = material};
}

void drop_hidden(std::vector<DrawnChunk>& list, std::span<const std::uint32_t> tested,
                 std::span<const std::byte> history, uint shown) {
    auto kept = list.begin();
    for (std::size_t index = 0; index < list.size(); ++index) {
        uint last = shown;
        if (index < tested.size()) std::memcpy(&last, &history[tested[index] * sizeof last], sizeof last);
        if (last == shown) *kept++ = list[index];
    }
    list.erase(kept, list.end());
}

}  // namespace

void Visibility::itemize(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                         std::span<const CasterQuery> casters, std::vector<DrawnChunk>& list) const {
    std::vector<std::uint32_t> tested;  // The items of the first of `list`, which occlusion may have culled.
    std::vector<HostCuller::Drawn> drawn;
    const auto add = [&](std::size_t viewpoint, const Job& job, const GroupNode& leaf, const BatchKey& key) {
        drawn.clear();
        host_.cull_group(tables, plan_.viewpoints[viewpoint], job, leaf, drawn);
        for (const HostCuller::Drawn& each : drawn) {
            DrawnChunk& chunk = list.emplace_back(chunk_drawn(shot.scene, *each.item));
            if (key.state.topology == Topology::triangles) chunk.triangles = each.chunk->ranges.at(each.level).y / 3;
            chunk.shadow = viewpoint > 0 && viewpoint <= casters.size();
            if (chunk.shadow) chunk.light = casters[viewpoint - 1].light;
        }
    };
    for (std::size_t viewpoint = 0; viewpoint < plan_.shares.size(); ++viewpoint) {
        const Span jobs = plan_.shares[viewpoint].jobs;
        for (std::uint32_t index = jobs.first; index < jobs.first + jobs.count; ++index) {
            const GroupNode& leaf = *plan_.leaves[index];
            add(viewpoint, plan_.jobs[index], leaf, plan_.batches[plan_.jobs[index].batch].key);
            if (viewpoint != 0 || !late_) continue;
            // Those that were kept are in the order of the members.
            auto member = leaf.members.begin();
            for (const HostCuller::Drawn& each : drawn) {
                while (&tables.items().rows()[member->item] != each.item) ++member;
                tested.push_back(member->item);
            }
        }
    }
    for (const auto& [key, leaf, viewpoint] : plan_.ordered_groups)
        add(viewpoint, {.farthest = std::numeric_limits<float>::infinity()}, *leaf, key);
    if (tested.empty()) return;

    frame.read_back(
        device_.item_history(), tables.items().rows().size() * sizeof(uint),
        [&list, tested, shown = device_.shown()](auto history) { drop_hidden(list, tested, history, shown); });
}

}  // namespace highvane::render
