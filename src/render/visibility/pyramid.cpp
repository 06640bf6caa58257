#include "render/visibility/pyramid.h"

#include "core/ranges.h"
#include "render/shaders.h"

#include <bit>

namespace highvane::render {

const PyramidLayout& Pyramid::lay_out(gpu::Device& device, Size size) {
    // Levels come in pairs, up to one that is at most four texels across. A tiny view still gets two pairs, so that it
    // builds the same pipelines as a large one.
    const auto needed = static_cast<uint>(std::bit_width((max(size.width, size.height) - 1) / 8));
    const auto levels = static_cast<uint>(round_up(max(needed + 1, 4U), 2));
    layout_ = {.pixels = {size.width, size.height},
               .pitch = static_cast<uint>(round_up((size.width + 1) / 2, 1U << (levels - 1))),
               .lower_row = (size.height + 3) / 4 * 2,
               .levels = levels};
    const std::uint64_t rows = layout_.lower_row + layout_.lower_row / 2 + 2;
    texels_.reserve(device, rows * layout_.pitch * sizeof(float));
    layout_.texels = texels_.address();
    return layout_;
}

void Pyramid::build(gpu::Frame& frame, const gpu::Texture& depth) const {
    const gpu::Shader& from_depth = depth.description().samples > 1 ? shaders::reduce_samples : shaders::reduce_depth;
    for (uint level = 0; level < layout_.levels; level += 2) {
        frame.pass("depth_pyramid", {{depth, gpu::Access::compute_read}, {texels_, gpu::Access::compute_write}},
                   [&](gpu::Commands& commands) {
                       commands.bind({.compute = level == 0 ? &from_depth : &shaders::reduce_level});
                       if (level == 0) commands.bind(gpu::PassBindings{.textures = {{{&depth}}}});
                       commands.push(PyramidStep{layout_, level});
                       const uvec2 tiles = level_end(layout_, level + 1) / pyramid_tile + 1U;
                       commands.dispatch(tiles.x, tiles.y);
                   });
    }
}

}  // namespace highvane::render
