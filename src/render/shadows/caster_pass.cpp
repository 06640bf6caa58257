#include "render/shadows/caster_pass.h"

#include "render/surfaces/painter.h"

namespace highvane::render {

void draw_casters(gpu::Frame& frame, std::string_view name, const gpu::Texture& maps,
                  std::span<const CasterLayer> layers, bool clamp_depth, const CasterInputs& inputs) {
    std::vector<gpu::Use> uses{{maps, gpu::Access::depth_target}, {inputs.constants, gpu::Access::graphics_read}};
    Painter::declare(uses, inputs.tables, inputs.visibility.casters(layers.front().query));
    frame.pass(name, uses, [&](gpu::Commands& commands) {
        Painter painter(commands, inputs.tables,
                        {.pipeline = {.depth = maps.description().format, .clamp_depth = clamp_depth},
                         .skins_on_device = inputs.shot.settings.gpu_skinning});
        for (const CasterLayer& layer : layers) {
            commands.begin_drawing(
                {.depth = {&maps, layer.layer, layer.afresh ? std::optional(Vec4{}) : std::nullopt}});
            commands.clear_depth(layer.cleared);
            if (&layer == &layers.front()) painter.bind({.constants = &inputs.constants});
            commands.confine(layer.drawn);
            painter.draw(inputs.visibility.casters(layer.query), layer.to_clip, Fill::depth);
            commands.end_drawing();
        }
    });
}

std::optional<std::span<const WorldBox>> CasterConditions::update(const Shot& shot, const Tables& tables,
                                                                  LayerMask layers) {
    // A game may change these in every frame, and they cannot change a caster.
    Settings settings = shot.settings;
    settings.exposure = Settings{}.exposure;
    settings.tonemap = Settings{}.tonemap;
    const bool same = settings_ == settings && layers_ == layers && disturbances_ == tables.items().disturbances();
    settings_ = settings;
    layers_ = layers;
    disturbances_ = tables.items().disturbances();
    const Disturbances::Moment last = std::exchange(seen_, disturbances_->now());
    return same && keeps_shadows(settings) ? disturbances_->since(last) : std::nullopt;
}

}  // namespace highvane::render
