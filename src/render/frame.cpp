#include "render/frame.h"

#include "render/constants.h"
#include "render/surfaces/passes.h"

namespace highvane::render {

std::size_t draw_frame(gpu::Frame& frame, const Shot& shot, SceneResources& scene, ViewResources& view,
                       const ViewOptions& options) {
    auto& [tables, environment] = scene;
    auto& [constants, transients, visibility, shadows, targets] = view;

    tables.update(frame, shot);
    transients.update(frame, tables, shot.transients);
    environment.update(frame, shot);
    targets.prepare(frame.device(), shot, tables, options);
    const Cascades cascades = fit_cascades(shot);
    frame.replace<FrameConstants>(constants, std::array{constants_of(shot, tables, environment, cascades)});

    visibility.plan(shot, tables, shadows.plan(shot, tables, cascades));
    const std::size_t poses = tables.performances().perform(frame, shot);
    visibility.cull(frame, shot, tables, transients);
    shadows.draw(frame, shot, cascades, {tables, constants, visibility});

    // The background goes last, where it fills the fewest pixels, unless something that may write no depth goes first.
    SurfacePasses surfaces(frame, shot, {tables, environment, shadows.maps(), constants, targets});
    const bool underlaid = !visibility.underlays().batches.empty();
    if (underlaid) {
        surfaces.draw_background();
        surfaces.draw("ordered", visibility.underlays());
    }
    surfaces.draw("opaque", visibility.opaque());
    if (const auto late = visibility.cull_late(frame, shot, tables, targets.depth())) surfaces.draw("opaque", *late);
    if (!underlaid) surfaces.draw_background();
    if (!visibility.overlays().batches.empty()) surfaces.draw("ordered", visibility.overlays());

    targets.finish(frame);
    return poses;
}

}  // namespace highvane::render
