#include "render/surfaces/passes.h"

#include "render/uniforms.h"

namespace highvane::render {

SurfacePasses::SurfacePasses(gpu::Frame& frame, const Shot& shot, const Inputs& inputs)
    : frame_(&frame),
      shot_(&shot),
      inputs_(inputs),
      style_{inputs.targets.pipeline(), shot.eye.mirrored(), shot.eye.perspective(), shot.settings.gpu_skinning},
      bindings_{.constants = &inputs.constants, .textures = inputs.environment.textures()} {
    style_.pipeline.constants[shadow_taps_id] = inputs.shadow_maps ? shot.settings.shadow_taps : 0;
    style_.pipeline.constants[environment_lit_id] = shot.environment_lit() ? 1 : 0;
    bindings_.textures[shadow_slot] = {&inputs.shadow_maps, gpu::PassSampler::shadow};
}

template <class Record>
void SurfacePasses::pass(std::string_view name, std::vector<gpu::Use> uses, Record record) {
    inputs_.targets.declare(uses);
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

void SurfacePasses::draw(std::string_view name, const DrawList& list) {
    std::vector<gpu::Use> uses;
    Painter::declare(uses, inputs_.tables, list);
    pass(name, std::move(uses), [&](gpu::Commands&, Painter& painter) { painter.draw(list, shot_->eye.to_clip()); });
}

void SurfacePasses::draw_background() {
    const auto& environment = shot_->scene.lighting.environment;
    if (!environment || !environment->background || inputs_.targets.options().transparent) return;
    pass("background", {}, [&](gpu::Commands& commands, Painter&) {
        inputs_.environment.draw_background(commands, shot_->eye, inputs_.targets.pipeline());
    });
}

}  // namespace highvane::render
