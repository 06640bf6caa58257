#include "render/visibility/visibility.h"

#include "render/visibility/tree_walk.h"

namespace highvane::render {

void Visibility::plan(const Shot& shot, Tables& tables, std::span<const CasterQuery> casters) {
    const Grid& grid = tables.items().grid();
    plan_.clear();
    plan_.add(shot, tables.groups(), camera_viewpoint(shot, grid), Role::camera);
    for (const CasterQuery& query : casters) {
        plan_.add(shot, tables.groups(), query.viewpoint, query.role);
    }

    // All posed items of an instance have one box, so the first stands for those that follow.
    const Items& items = tables.items();
    for (const auto& [leaf, viewpoint] : plan_.posed_groups) {
        const TreeWalk walk{plan_.viewpoints[viewpoint]};
        ++test_;
        for (const GroupMember& member : leaf->members) {
            const ItemPose& pose = items.pose(member.item);
            if (std::exchange(grown_to(tested_, pose.instance), test_) == test_ || pose.performance->wanted) continue;

            const bool in_layers = (items.rows()[member.item].layers & walk.viewpoint.lens.layers) != 0;
            if (in_layers && walk.reaches(items.groups().box(member.item))) {
                tables.performances().want(*pose.performance);
            }
        }
    }
}

void Visibility::cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Transients& transients,
                      bool keep_early) {
    host_.cull(frame, shot, tables, plan_, transients);
    on_device_ = shot.settings.gpu_culling;
    if (on_device_) device_.cull(frame, shot, tables, plan_, keep_early);
}

std::optional<DrawList> Visibility::cull_late(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                                              const gpu::Texture& depth) {
    if (!on_device_ || !shot.settings.occlusion_culling) return std::nullopt;
    return device_.cull_late(frame, tables, plan_, depth);
}

DrawList Visibility::list(std::size_t viewpoint) const {
    return on_device_ ? device_.list(plan_, viewpoint) : host_.list(viewpoint);
}

}  // namespace highvane::render
