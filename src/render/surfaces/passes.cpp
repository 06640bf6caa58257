#include "render/surfaces/passes.h"

#include "render/shaders.h"
#include "render/sky/air.h"
#include "render/surfaces/deferral.h"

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
      style_{inputs.targets.pipeline(Drawing::surfaces),
             shot.eye.mirrored(),
             shot.eye.perspective(),
             shot.settings.gpu_skinning,
             shot.settings.corner_colors,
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
void SurfacePasses::pass(std::string_view name, std::vector<gpu::Use> uses, Record record, Drawing drawing) {
    inputs_.targets.declare(uses, layer_, drawing);
    inputs_.clusters.declare(uses);
    uses.emplace_back(inputs_.constants, gpu::Access::graphics_read);
    for (const gpu::PassTexture& each : bindings_.textures) {
        if (each.texture != nullptr) uses.emplace_back(*each.texture, gpu::Access::graphics_read);
    }
    frame_->pass(name, uses, [&](gpu::Commands& commands) {
        inputs_.targets.begin_drawing(commands, layer_, drawing);
        PassStyle style = style_;
        if (drawing == Drawing::opaque) style.pipeline.colors = inputs_.targets.pipeline(drawing).colors;
        Painter painter(commands, inputs_.tables, style);
        painter.bind(bindings_);
        record(commands, painter);
        commands.end_drawing();
    });
}

void SurfacePasses::draw(std::string_view name, const DrawList& list, Fill fill, Drawing drawing) {
    if (shot_->reflection) name = "reflection";
    std::vector<gpu::Use> uses;
    Painter::declare(uses, inputs_.tables, list);
    const auto record = [&](gpu::Commands&, Painter& painter) {
        // The camera may yet turn to where a pre-pass pays.
        if (name == opaque_pass && inputs_.lights.any && shot_->settings.depth_prepass == DepthPrepass::automatic)
            painter.warm(list, Fill::depth);
        painter.draw(list, shot_->to_clip(), fill);
    };
    pass(name, std::move(uses), record, drawing);
}

void SurfacePasses::light_stored() {
    if (!inputs_.targets.surfaces()) return;
    const gpu::PassBindings usual = bindings_;
    bindings_.textures[stored_surface_slot] = {&inputs_.targets.surfaces()};
    bindings_.textures[stored_depth_slot] = {&inputs_.targets.depth()};
    const auto record = [&](gpu::Commands& commands, Painter&) {
        gpu::PipelineDescription pipeline = inputs_.targets.pipeline(Drawing::stored);
        pipeline.vertex = &shaders::deferred_vertex;
        pipeline.fragment = &shaders::deferred_light;
        pipeline.constants = style_.pipeline.constants;
        commands.bind(pipeline);
        commands.push(mat4(inverse(shot_->to_clip())));
        commands.draw_triangle();
    };
    pass("lighting", {}, record, Drawing::stored);
    bindings_ = usual;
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
        const bool cheap =
            inputs_.targets.surfaces() && deferrable(state) && shot_->settings.depth_prepass != DepthPrepass::on;
        return twice && !cheap && !state.impostor ? Fill::depth : Fill::all;
    };
    // Opaque surfaces are first in a list, then come cut-outs, and then impostors.
    const auto draw_runs = [&](const DrawList& list, bool again) {
        for (std::span<const Batch> rest = list.batches; !rest.empty();) {
            const Fill fill = fill_of(rest.front());
            DrawList run = list;
            run.batches = {rest.begin(),
                           std::ranges::find_if(rest, [&](const Batch& next) { return fill_of(next) != fill; })};
            rest = rest.subspan(run.batches.size());
            if (!again) draw(fill == Fill::depth ? "depth_prepass" : opaque_pass, run, fill, Drawing::opaque);
            if (again && fill == Fill::depth) draw(opaque_pass, run, Fill::color, Drawing::opaque);
        }
    };
    Visibility& visibility = inputs_.visibility;
    // Even an empty list clears the targets. A 2D scene needs nothing more.
    if (visibility.opaque().batches.empty()) return draw(opaque_pass, visibility.opaque(), Fill::all);
    draw_runs(visibility.opaque(), false);
    const std::optional<DrawList> late = visibility.cull_late(*frame_, *shot_, inputs_.tables, inputs_.targets.depth());
    if (late) draw_runs(*late, false);
    draw_runs(visibility.opaque(), true);
    if (late) draw_runs(*late, true);
    light_stored();
}

void SurfacePasses::draw(Ordered list) {
    constexpr std::array<std::string_view, 3> names{"background", "ordered", "foreground"};
    const DrawList parts = inputs_.visibility.ordered(list);
    if (!parts.batches.empty()) draw(names.at(static_cast<std::size_t>(layer_)), parts, Fill::all);
}

void SurfacePasses::draw_overlays(Effects& effects) {
    if (!effects.any()) return draw(Ordered::overlays);
    DrawList rest = inputs_.visibility.ordered(Ordered::overlays);
    const auto take = [&](std::uint32_t behind) {
        DrawList some = rest;
        some.batches = {rest.batches.begin(),
                        std::ranges::upper_bound(rest.batches, behind, {}, &Batch::effects_behind)};
        rest.batches = rest.batches.subspan(some.batches.size());
        return some;
    };
    if (const DrawList farthest = take(0); !farthest.batches.empty()) draw("ordered", farthest, Fill::all);
    effects.meet_depth(*frame_, *shot_, inputs_.tables, inputs_.visibility, inputs_.targets.depth());

    // No surface reads the backdrop, so soft particles have its slot.
    const gpu::PassTexture backdrop = std::exchange(bindings_.textures[background_slot], {&effects.depth()});
    std::vector<gpu::Use> uses;
    Painter::declare(uses, inputs_.tables, rest);
    effects.declare(uses, inputs_.tables);
    Counters counters;
    pass("effects", std::move(uses), [&](gpu::Commands& commands, Painter&) {
        for (std::uint32_t drawn = 0; drawn != no_index;) {
            const std::uint32_t next = rest.batches.empty() ? no_index : rest.batches.front().effects_behind;
            effects.draw(commands, *shot_, inputs_.tables, style_.pipeline, std::exchange(drawn, next), next, counters);
            // A painter of its own, since the effects have bound other indices.
            Painter(commands, inputs_.tables, style_).draw(take(next), shot_->to_clip(), Fill::all);
        }
    });
    frame_->count("effects", counters);
    bindings_.textures[background_slot] = backdrop;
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
