// Depth and instances on their way to the host. GLSL includes this too.
#ifndef HIGHVANE_RENDER_POST_EXPORTED_H
#define HIGHVANE_RENDER_POST_EXPORTED_H

#include "render/shared.h"

SHARED_BEGIN

SHARED_CONSTANT uint export_tile = 8;

/// Of a pixel's nearest sample.
struct ExportedPixel {
    float depth;  ///< As stored.
    float foreground_depth;
    uint instance;  ///< Its slot plus 1, or 0 for none.
};

struct ExportStep {
    Address pixels;
    uvec2 corner;
    uvec2 size;
    uint with_instances;
    uint with_foreground;
};

SHARED_END

#endif
