#include "render/visibility/visibility.h"

#include "render/visibility/viewpoints.h"

namespace highvane::render {

void Visibility::cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, std::span<const CasterQuery> casters) {
    const Grid& grid = tables.items().grid();
    plan_.clear();
    plan_.add(shot, tables.groups(), camera_viewpoint(shot, grid), Role::camera);
    for (const CasterQuery& query : casters) {
        plan_.add(shot, tables.groups(), caster_viewpoint(shot, grid, query), query.role);
    }
    host_.cull(frame, shot, tables, plan_);
    on_device_ = shot.settings.gpu_culling;
    if (on_device_) device_.cull(frame, shot, tables, plan_);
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
