// What all draws of quads share.
#pragma once

#include <highvane/statistics.h>

#include "gpu/commands.h"
#include "render/sprites/rows.h"

#include <span>

namespace highvane::render {

inline constexpr gpu::Raster quad_raster{.depth_write = false};

/// Writes the indices of `quad(i)` for each `i` that there is room for.
template <class Quad>
void list_quads(std::span<uint> indices, const Quad& quad) {
    for (std::size_t place = 0; place < indices.size(); ++place)
        indices[place] = quad_index(quad(place / indices_a_quad), static_cast<uint>(place % indices_a_quad));
}

inline void draw_quads(gpu::Commands& commands, std::size_t first, std::size_t count) {
    commands.draw({static_cast<uint>(count * indices_a_quad), 1, static_cast<uint>(first * indices_a_quad), 0, 0});
}

/// For sprites whose indices the CPU listed. Adds what the commands do not count themselves to `counters`.
inline void draw_listed_sprites(gpu::Commands& commands, std::size_t first, std::size_t count, bool batched,
                                Counters& counters) {
    const std::size_t step = batched ? count : 1;
    for (std::size_t done = 0; done < count; done += step) {
        draw_quads(commands, first + done, step);
        counters += {.instances_drawn = step - 1, .sprite_draws = 1};
    }
}

/// Makes sure of a pipeline whether or not it is needed in this frame, and so before it is.
template <class Push>
void warm_quads(gpu::Commands& commands, const gpu::PipelineDescription& pipeline, const Push& push) {
    if (commands.is_built(pipeline)) return;
    commands.push(push);
    commands.warm(pipeline, quad_raster);
}

}  // namespace highvane::render
