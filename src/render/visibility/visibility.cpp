#include "render/visibility/visibility.h"

#include "render/visibility/tree_walk.h"

namespace highvane::render {

void Visibility::plan(const Shot& shot, Tables& tables, std::span<const CasterQuery> casters) {
    const Grid& grid = tables.items().grid();
    plan_.clear();
    const auto add_eye = [&](const Shot& seen, DrawLayer layer) {
        plan_.add(seen, tables.groups(), camera_viewpoint(seen, grid), role_of(layer));
    };
    add_eye(shot.culling(), DrawLayer::world);
    for (const CasterQuery& query : casters) {
        plan_.add(shot, tables.groups(), query.viewpoint, query.role);
    }
    for (const DrawLayer layer : {DrawLayer::background, DrawLayer::foreground}) {
        if (tables.groups().has(layer)) add_eye(shot.of(layer), layer);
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
    late_.reset();
    host_.cull(frame, shot.culling(), tables, plan_, transients);
    on_device_ = shot.settings.gpu_culling;
    if (on_device_) device_.cull(frame, shot.culling(), tables, plan_, keep_early || shot.extras.culling_camera);
}

std::optional<DrawList> Visibility::cull_late(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                                              const gpu::Texture& depth) {
    if (on_device_ && shot.settings.occlusion_culling && !late_) late_ = device_.cull_late(frame, tables, plan_, depth);
    return late_;
}

DrawList Visibility::list(std::size_t viewpoint) const {
    return on_device_ ? device_.list(plan_, viewpoint) : host_.list(viewpoint);
}

}  // namespace highvane::render
