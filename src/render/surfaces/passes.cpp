#include "render/surfaces/passes.h"

#include "render/uniforms.h"

namespace highvane::render {

static_assert(lights_view == static_cast<uint>(DebugView::lights) &&
              normals_view == static_cast<uint>(DebugView::normals));

bool wants_prepass(const Settings& settings, const LightSelection& lights) {
    constexpr float many_lights = 24;
    if (settings.depth_prepass != DepthPrepass::automatic) return settings.depth_prepass == DepthPrepass::on;
    return lights.depth_in_lights > many_lights;
}

SurfacePasses::SurfacePasses(gpu::Frame& frame, const Shot& shot, const Inputs& inputs)
    : frame_(&frame),
      shot_(&shot),
      inputs_(inputs),
      style_{inputs.targets.pipeline(), shot.eye.mirrored(), shot.eye.perspective(), shot.settings.gpu_skinning},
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
    constants[debug_view_id] = static_cast<std::uint32_t>(shot.settings.debug_view);
    bindings_.textures[shadow_slot] = {&inputs.sun_maps, gpu::PassSampler::shadow};
    bindings_.textures[local_shadow_slot] = {&inputs.local_maps, gpu::PassSampler::shadow};
}

template <class Record>
void SurfacePasses::pass(std::string_view name, std::vector<gpu::Use> uses, Record record) {
    inputs_.targets.declare(uses);
    inputs_.clusters.declare(uses);
    uses.emplace_back(inputs_.constants, gpu::Access::graphics_read);
    for (const gpu::PassTexture& each : bindings_.textures)
        uses.emplace_back(*each.texture, gpu::Access::graphics_read);
    frame_->pass(name, uses, [&](gpu::Commands& commands) {
        commands.begin_drawing(inputs_.targets.attachments(!std::exchange(cleared_, true)));
        Painter painter(commands, inputs_.tables, style_);
        painter.bind(bindings_);
        record(commands, painter);
        commands.end_drawing();
    });
}

void SurfacePasses::draw(const DrawList& list, Stage stage) {
    constexpr std::array<std::pair<std::string_view, Fill>, 4> stages{
        {{"depth_prepass", Fill::depth}, {"opaque", Fill::all}, {"opaque", Fill::color}, {"ordered", Fill::all}}};
    const auto& [name, fill] = stages.at(static_cast<std::size_t>(stage));
    std::vector<gpu::Use> uses;
    Painter::declare(uses, inputs_.tables, list);
    pass(name, std::move(uses), [&](gpu::Commands&, Painter& painter) {
        // The camera may yet turn to where a pre-pass pays.
        if (stage == Stage::opaque && inputs_.lights.any && shot_->settings.depth_prepass == DepthPrepass::automatic)
            painter.warm(list, Fill::depth);
        painter.draw(list, shot_->eye.to_clip(), fill);
    });
}

void SurfacePasses::draw_background() {
    const auto& environment = shot_->scene.lighting.environment;
    if (!environment || !environment->background || inputs_.targets.options().transparent ||
        shot_->settings.debug_view != DebugView::none)
        return;
    pass("background", {}, [&](gpu::Commands& commands, Painter&) {
        inputs_.environment.draw_background(commands, shot_->eye, inputs_.targets.pipeline());
    });
}

}  // namespace highvane::render
