#include "render/surfaces/passes.h"

#include "render/shaders.h"
#include "render/sky/air.h"

namespace highvane::render {

constexpr std::string_view opaque_pass = "opaque";

static_assert(lights_view == static_cast<uint>(DebugView::lights) &&
              normals_view == static_cast<uint>(DebugView::normals) &&
              cells_view == static_cast<uint>(DebugView::cells));

namespace {

uint use_of_cells(const Shot& shot, const Tables& tables, DrawLayer layer) {
    if (layer == DrawLayer::world && tables.rooms().any_cut_out()) return cells_cut_out;
    const bool light =
        tables.rooms().flags() != 0 || tables.lights().confined() || shot.settings.debug_view == DebugView::cells;
    return light ? cells_light : cells_ignored;
}

}  // namespace

Prepass prepass_for(const Settings& settings, const LightSelection& lights, DeviceKind device) {
    constexpr float many_lights = 24;
    constexpr float many_lights_for_leaves = 8;
    if (settings.depth_prepass != DepthPrepass::automatic)
        return settings.depth_prepass == DepthPrepass::on ? Prepass::meshes : Prepass::none;
    if (lights.depth_in_lights > many_lights) return Prepass::meshes;
    return device != DeviceKind::cpu || lights.depth_in_lights > many_lights_for_leaves ? Prepass::cut_outs
                                                                                        : Prepass::none;
}

SurfacePasses::SurfacePasses(gpu::Frame& frame, const Shot& shot, const Inputs& inputs, DrawLayer layer)
    : frame_(&frame),
      shot_(&shot),
      inputs_(inputs),
      layer_(layer),
      style_{inputs.targets.surface_pipeline(), shot.eye.mirrored(), shot.eye.perspective(), shot.settings.gpu_skinning,
             shot.culling_eye.position - shot.eye.position},
      bindings_{.constants = &inputs.constants,
                .textures = inputs.environment.textures(),
                .texels = &inputs.clusters.records()} {
    auto& constants = style_.pipeline.constants;
    const std::uint32_t taps = shot.settings.shadow_taps;
    constants[has_sun_id] = shot.sun() != nullptr ? 1 : 0;
    constants[shadow_taps_id] = inputs.sun_maps ? taps : 0;
    constants[environment_lit_id] = shot.environment_lit() ? 1 : 0;
    constants[has_local_lights_id] = inputs.lights.any ? 1 : 0;
    constants[unusual_lights_id] =
        inputs.lights.any && (inputs.lights.any_casts || inputs.tables.lights().unusual()) ? 1 : 0;
    // Several lights may each need their taps, so the cheaper setting is cheaper still.
    constants[local_shadow_taps_id] = inputs.local_maps ? (taps > 2 ? taps : 1) : 0;
    constants[fetch_skip_id] = shot.settings.terrain_fetch_skip ? 1 : 0;
    constants[cells_id] = use_of_cells(shot, inputs.tables, layer);
    constants[debug_view_id] = static_cast<std::uint32_t>(shot.settings.debug_view);
    bindings_.textures[shadow_slot] = {&inputs.sun_maps, gpu::PassSampler::shadow};
    bindings_.textures[local_shadow_slot] = {&inputs.local_maps, gpu::PassSampler::shadow};
}

template <class Record>
void SurfacePasses::pass(std::string_view name, std::vector<gpu::Use> uses, Record record, bool surfaces) {
    inputs_.targets.declare(uses, layer_);
    inputs_.clusters.declare(uses);
    uses.emplace_back(inputs_.constants, gpu::Access::graphics_read);
    for (const gpu::PassTexture& each : bindings_.textures)
        uses.emplace_back(*each.texture, gpu::Access::graphics_read);
    frame_->pass(name, uses, [&](gpu::Commands& commands) {
        inputs_.targets.begin_drawing(commands, layer_, surfaces);
        Painter painter(commands, inputs_.tables, style_);
        painter.bind(bindings_);
        record(commands, painter);
        commands.end_drawing();
    });
}

void SurfacePasses::draw(std::string_view name, const DrawList& list, Fill fill) {
    if (shot_->reflection) name = "reflection";
    std::vector<gpu::Use> uses;
    Painter::declare(uses, inputs_.tables, list);
    const auto record = [&](gpu::Commands&, Painter& painter) {
        // The camera may yet turn to where a pre-pass pays.
        if (name == opaque_pass && inputs_.lights.any && shot_->settings.depth_prepass == DepthPrepass::automatic)
            painter.warm(list, Fill::depth);
        painter.draw(list, shot_->to_clip(), fill);
    };
    pass(name, std::move(uses), record, true);
}

void SurfacePasses::rehearse() {
    const Shot frozen = shot_->culling();
    SurfacePasses(*frame_, frozen, inputs_).draw("frozen_depth", inputs_.visibility.opaque(), Fill::depth);
    inputs_.visibility.cull_late(*frame_, frozen, inputs_.tables, inputs_.targets.depth());
    inputs_.targets.start_again();
}

void SurfacePasses::draw_opaque(Prepass prepass) {
    const auto fill_of = [&](const Batch& batch) {
        const scene::DrawState& state = batch.key.state;
        const bool twice = prepass == Prepass::meshes || (prepass == Prepass::cut_outs && state.masked);
        return twice && !state.impostor ? Fill::depth : Fill::all;
    };
    // Opaque surfaces are first in a list, then come cut-outs, and then impostors.
    const auto draw_runs = [&](const DrawList& list, bool again) {
        for (std::span<const Batch> rest = list.batches; !rest.empty();) {
            const Fill fill = fill_of(rest.front());
            DrawList run = list;
            run.batches = {rest.begin(),
                           std::ranges::find_if(rest, [&](const Batch& next) { return fill_of(next) != fill; })};
            rest = rest.subspan(run.batches.size());
            if (!again) draw(fill == Fill::depth ? "depth_prepass" : opaque_pass, run, fill);
            if (again && fill == Fill::depth) draw(opaque_pass, run, Fill::color);
        }
    };
    Visibility& visibility = inputs_.visibility;
    // Even an empty list clears the targets.
    if (visibility.opaque().batches.empty()) draw(opaque_pass, visibility.opaque(), Fill::all);
    draw_runs(visibility.opaque(), false);
    const std::optional<DrawList> late = visibility.cull_late(*frame_, *shot_, inputs_.tables, inputs_.targets.depth());
    if (late) draw_runs(*late, false);
    draw_runs(visibility.opaque(), true);
    if (late) draw_runs(*late, true);
}

void SurfacePasses::draw(Ordered list) {
    constexpr std::array<std::string_view, 3> names{"background", "ordered", "foreground"};
    const DrawList parts = inputs_.visibility.ordered(list);
    if (!parts.batches.empty()) draw(names.at(static_cast<std::size_t>(layer_)), parts, Fill::all);
}

void SurfacePasses::draw_backdrop() {
    const Backdrop backdrop = backdrop_of(*shot_);
    const bool wet = shot_->scene.waters.size() > 0;
    if ((backdrop == Backdrop::color && !wet) || inputs_.targets.options().transparent ||
        shot_->settings.debug_view != DebugView::none)
        return;
    pass("background", {}, [&](gpu::Commands& commands, Painter&) {
        gpu::PipelineDescription sky = inputs_.targets.pipeline();
        sky.vertex = &shaders::screen;
        sky.fragment = &shaders::sky;
        commands.push(rays_of(shot_->eye));
        // The camera may yet dive.
        if (wet && !commands.is_built(sky)) commands.warm(sky, {.depth_write = false});
        if (backdrop == Backdrop::sky || water_around(*shot_) != nullptr) {
            commands.bind(sky);
            commands.set({.depth_write = false});
            commands.draw_triangle();
        } else if (backdrop == Backdrop::environment) {
            inputs_.environment.draw_background(commands, shot_->eye, inputs_.targets.pipeline());
        }
    });
}

}  // namespace highvane::render
