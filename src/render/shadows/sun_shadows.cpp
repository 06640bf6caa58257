#include "render/shadows/sun_shadows.h"

#include "render/surfaces/painter.h"

namespace highvane::render {

void SunShadows::draw(gpu::Frame& frame, const Shot& shot, const Cascades& cascades, const Inputs& inputs) {
    if (cascades.list.empty()) {
        maps_ = {};
        return;
    }
    // A map is as deep as it is wide, so 16 bits resolve an eighth of a texel even at the largest size.
    constexpr auto format = gpu::Format::depth16;
    maps_.ensure(frame.device(), {.size = {shot.settings.shadow_size, shot.settings.shadow_size},
                                  .format = format,
                                  .source = gpu::TextureSource::drawing,
                                  .shape = gpu::TextureShape::array,
                                  .layers = static_cast<std::uint32_t>(cascades.list.size())});

    std::vector<gpu::Use> uses{{maps_, gpu::Access::depth_target}, {inputs.constants, gpu::Access::graphics_read}};
    Painter::declare(uses, inputs.tables, inputs.visibility.casters(0));
    frame.pass("sun_shadows", uses, [&](gpu::Commands& commands) {
        Painter painter(commands, inputs.tables, {.pipeline = {.depth = format, .clamp_depth = true}});
        for (std::uint32_t index = 0; index < cascades.list.size(); ++index) {
            commands.begin_drawing({.depth = {&maps_, index, Vec4{}}});
            if (index == 0) painter.bind({.constants = &inputs.constants});
            painter.draw(inputs.visibility.casters(index), cascades.list[index].to_clip);
            commands.end_drawing();
        }
    });
}

}  // namespace highvane::render
