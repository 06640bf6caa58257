#include "render/frame.h"

#include "render/cells/sight.h"
#include "render/constants.h"
#include "render/impostors/bake.h"
#include "render/surfaces/lines.h"

namespace highvane::render {

void draw_frame(gpu::Frame& frame, Shot shot, SceneResources& scene, ViewResources& view, const ViewSetup& setup,
                FrameNotes& notes) {
    auto& [tables, environment, had_assets] = scene;
    auto& [constants, transients, visibility, sun_shadows, local_shadows, clusters, layers, water, lines, targets,
           effects, canvas, bytes_expected] = view;

    had_assets = had_assets || shot.scene.has_assets();
    tables.update(frame, shot);
    bake_impostors(frame, shot, tables);
    transients.update(frame, shot, tables);
    environment.update(frame, shot, tables.cache());
    targets.prepare(frame.device(), shot, tables, setup);
    notes.end_stage("update");

    const Sight sight = sight_of(shot, tables.rooms(), tables.zones());
    shot.sight = &sight;
    frame.count("cull", {.cells_visible = sight.cells_seen});
    const Cascades cascades = fit_cascades(shot, tables.groups().has(DrawLayer::foreground));
    const LightSelection lights = select_lights(shot, tables);
    std::vector<CasterQuery> casters;
    sun_shadows.plan(shot, tables, cascades, casters);
    local_shadows.plan(shot, tables, lights, casters);
    visibility.plan(frame, shot, tables, casters);
    water.plan(frame, shot, tables);
    effects.plan(frame, shot, tables);
    tables.zones().upload(frame);
    // Depth alone cannot tell what a cut-out cell hides.
    const Prepass prepass =
        tables.rooms().any_cut_out() ? Prepass::none : prepass_for(shot.settings, lights, frame.device().info().kind);
    notes.end_stage("plan");
    notes.statistics.poses_computed = tables.performances().perform(frame, shot);
    notes.end_stage("poses");

    LocalLightConstants light_lists = clusters.bin(frame, shot, tables, lights, local_shadows.shadows());
    local_shadows.describe(light_lists);
    upload_constants(frame, constants, constants_of(shot, tables, environment, cascades.constants, light_lists),
                     openings_in_view(shot, tables.rooms()));
    notes.end_stage("lights");
    visibility.cull(frame, shot, tables, transients, prepass != Prepass::none,
                    std::bind_front(&Effects::behind, &effects));
    notes.end_stage("cull");
    sun_shadows.draw(frame, {shot, tables, constants, visibility});
    local_shadows.draw(frame, {shot, tables, constants, visibility});
    notes.end_stage("shadows");

    const SurfacePasses::Inputs inputs{tables, environment, sun_shadows.maps(), local_shadows.maps(),
                                       lights, clusters,    constants,          visibility,
                                       targets};
    SurfacePasses surfaces(frame, shot, inputs);
    if (shot.extras.culling_camera) surfaces.rehearse();
    // The sky goes last, where it fills the fewest pixels, unless something that may write no depth goes first.
    const bool underlaid = !visibility.ordered(Ordered::underlays).batches.empty();
    if (!underlaid) surfaces.draw_opaque(prepass);
    surfaces.draw_backdrop();
    layers.draw_background(frame, shot, inputs);
    surfaces.draw(Ordered::underlays);
    if (underlaid) surfaces.draw_opaque(prepass);
    targets.run_host_pass(frame, shot, setup, vulkan::PassPoint::after_opaque);
    water.draw(frame, shot, inputs);
    surfaces.draw_overlays(effects);
    draw_lines(frame, shot, lines, targets);
    layers.draw_foreground(frame, shot, inputs, cascades, local_shadows);
    notes.end_stage("surfaces");
    if (shot.extras.itemize) visibility.itemize(frame, shot, tables, casters, notes.statistics.drawn);

    targets.finish(frame);
    canvas.draw(frame, shot, tables, constants, targets);
    targets.run_host_pass(frame, shot, setup, vulkan::PassPoint::after_tone_mapping);
    tables.budget().check();
    notes.statistics.dropped_bytes = tables.budget().dropped();
}

}  // namespace highvane::render
