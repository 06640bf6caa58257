#include "render/visibility/visibility.h"

#include "render/sky/air.h"
#include "render/visibility/tree_walk.h"

namespace highvane::render {

void Visibility::plan(gpu::Frame& frame, const Shot& shot, Tables& tables, std::span<const CasterQuery> casters) {
    const Grid& grid = tables.items().grid();
    const auto add = [&](const Shot& seen, const Viewpoint& viewpoint, Role role) {
        std::vector<const Trees*> trees = tables.meadows().plots_for(seen, viewpoint, role);
        trees.push_back(&tables.groups().trees());
        plan_.add(seen, tables.groups(), trees, viewpoint, role);
    };
    plan_.clear();
    const bool one_fog = (tables.rooms().flags() & room_has_fog) == 0;
    const double wall = one_fog ? fog_wall(shot, tables.groups()) : std::numeric_limits<double>::infinity();
    add(shot.culling(), camera_viewpoint(shot.culling(), grid, wall), Role::camera);
    for (const CasterQuery& query : casters) add(shot, query.viewpoint, query.role);
    for (const DrawLayer layer : {DrawLayer::background, DrawLayer::foreground}) {
        if (!shot.reflection && tables.groups().has(layer))
            add(shot.of(layer), camera_viewpoint(shot.of(layer), grid), role_of(layer));
    }
    tables.meadows().upload(frame);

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
