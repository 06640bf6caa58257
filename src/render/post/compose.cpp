#include "render/post/compose.h"

#include "render/shaders.h"

namespace highvane::render {

void compose(gpu::Frame& frame, std::span<const PlacedPicture> pictures, const gpu::Texture& target,
             std::optional<Vec4> clear) {
    using gpu::Format;
    const auto [width, height] = target.description().size;
    const Format format = target.description().format;
    const bool encodes = format == Format::rgba8 || format == Format::bgra8 || format == Format::rgb10_a2;
    std::vector<gpu::Use> uses{{target, gpu::Access::color_target}};
    for (const PlacedPicture& each : pictures) uses.emplace_back(*each.picture, gpu::Access::graphics_read);

    frame.pass("compose", uses, [&](gpu::Commands& commands) {
        commands.begin_drawing({.colors = {{{.texture = &target, .clear = clear}}}});
        for (const auto& [picture, area, transparent] : pictures) {
            if (area.x >= width || area.y >= height || area.size.width == 0 || area.size.height == 0) continue;
            commands.bind({.vertex = &shaders::screen,
                           .fragment = &shaders::compose,
                           .constants = {area.size != picture->description().size ? 1U : 0U, encodes ? 1U : 0U},
                           .colors = {{{format, transparent ? gpu::ColorWrite::over : gpu::ColorWrite::replace}}}});
            commands.bind(gpu::PassBindings{.textures = {{{picture, gpu::PassSampler::smooth}}}});
            commands.push(glm::vec2(area.x, area.y));
            commands.set_viewport(area);
            commands.confine(
                {area.x,
                 area.y,
                 {std::min(area.size.width, width - area.x), std::min(area.size.height, height - area.y)}});
            commands.draw_triangle();
        }
        commands.end_drawing();
    });
}

}  // namespace highvane::render
