// Draws a frame's debug lines.
#pragma once

#include "render/post/targets.h"

namespace highvane::render {

/// `vertices` is where it keeps them.
void draw_lines(gpu::Frame& frame, const Shot& shot, gpu::Buffer& vertices, ViewTargets& targets);

}  // namespace highvane::render
