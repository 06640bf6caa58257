#include "render/frame.h"

#include "render/constants.h"
#include "render/surfaces/passes.h"

namespace highvane::render {

std::size_t draw_frame(gpu::Frame& frame, const Shot& shot, SceneResources& scene, ViewResources& view,
                       const ViewOptions& options) {
    auto& [tables, environment] = scene;
    auto& [constants, transients, visibility, sun_shadows, local_shadows, clusters, targets] = view;

    tables.update(frame, shot);
    transients.update(frame, tables, shot.transients);
    environment.update(frame, shot);
    targets.prepare(frame.device(), shot, tables, options);

    const Cascades cascades = fit_cascades(shot);
    const LightSelection lights = select_lights(shot, tables);
    std::vector<CasterQuery> casters;
    sun_shadows.plan(shot, tables, cascades, casters);
    local_shadows.plan(shot, tables, lights, casters);
    visibility.plan(shot, tables, casters);
    const bool prepass = wants_prepass(shot.settings, lights);
    const std::size_t poses = tables.performances().perform(frame, shot);

    LocalLightConstants light_lists = clusters.bin(frame, shot, tables, lights, local_shadows.shadows());
    local_shadows.describe(light_lists);
    frame.replace<FrameConstants>(constants,
                                  std::array{constants_of(shot, tables, environment, cascades, light_lists)});
    visibility.cull(frame, shot, tables, transients, prepass);
    sun_shadows.draw(frame, {shot, tables, constants, visibility});
    local_shadows.draw(frame, {shot, tables, constants, visibility});

    // The background goes last, where it fills the fewest pixels, unless something that may write no depth goes first.
    SurfacePasses surfaces(
        frame, shot,
        {tables, environment, sun_shadows.maps(), local_shadows.maps(), lights, clusters, constants, targets});
    const bool underlaid = !visibility.underlays().batches.empty();
    if (underlaid) {
        surfaces.draw_background();
        surfaces.draw(visibility.underlays(), Stage::ordered);
    }
    const Stage first = prepass ? Stage::depth_prepass : Stage::opaque;
    surfaces.draw(visibility.opaque(), first);
    const std::optional<DrawList> late = visibility.cull_late(frame, shot, tables, targets.depth());
    if (late) surfaces.draw(*late, first);
    if (prepass) surfaces.draw(visibility.opaque(), Stage::opaque_after_depth);
    if (prepass && late) surfaces.draw(*late, Stage::opaque_after_depth);
    if (!underlaid) surfaces.draw_background();
    if (!visibility.overlays().batches.empty()) surfaces.draw(visibility.overlays(), Stage::ordered);

    targets.finish(frame);
    return poses;
}

}  // namespace highvane::render
