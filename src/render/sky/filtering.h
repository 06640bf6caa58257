// What the CPU hands to the shaders that prefilter an environment. GLSL includes this too.
#ifndef HIGHVANE_RENDER_SKY_FILTERING_H
#define HIGHVANE_RENDER_SKY_FILTERING_H

#include "render/shared.h"

SHARED_BEGIN

SHARED_CONSTANT uint filter_tile = 8;

/// The push constants that make one level of a cube map.
struct FilterStep {
    float roughness;  ///< Below 0, the lobe is a diffuse one.
    uint sample_count;
    float source_texel_angle;  ///< In radians, at the source's finest level.
};

SHARED_END

#endif
