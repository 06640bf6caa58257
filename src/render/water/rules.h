// What the CPU hands to the shaders of water. GLSL includes this too.
#ifndef HIGHVANE_RENDER_WATER_RULES_H
#define HIGHVANE_RENDER_WATER_RULES_H

#include "render/visibility/jobs.h"

SHARED_BEGIN

/// The pass textures of water, beside those of the sun's shadow and the environment.
SHARED_CONSTANT uint ripple_slot = 2, mirror_slot = 3, behind_slot = 4, behind_depth_slot = 5;

/// How far ripples may move a reflection, as a share of the screen.
SHARED_CONSTANT float most_distortion = 0.03F;
/// Each thread looks for water in a square of 16 pixels.
SHARED_CONSTANT uint sight_level = 3, sight_tile = 8;

SHARED_CONSTANT uint ripple_reads = 3;

/// Each read has its own size and turn, so that no pattern repeats.
SHARED_FUNCTION mat2 ripple_axes(uint read) {
    return read == 0U   ? mat2(0.96F, 0.28F, -0.28F, 0.96F)
           : read == 1U ? mat2(1.43F, -1.91F, 1.91F, 1.43F)
                        : mat2(0.05F, 0.16F, -0.16F, 0.05F);
}

/// The push constants that draw one body.
struct WaterBody {
    vec3 corner;    ///< From the eye.
    float repeats;  ///< Of the ripples, a unit of length.
    vec3 color;
    float clarity;
    vec2 size;
    float slope;
    uint mirrored;  ///< Whether a reflection is bound.
    ARRAY(vec2, ripple_reads) phases;
    Address gate;
};

/// A body as the screen shows it. Each is a linear function of a pixel's x, y and 1.
struct WaterOutline {
    ARRAY(vec4, 4) edges;  ///< None is negative inside it.
    vec4 depth;            ///< As stored.
};

/// The push constants that look for one body.
struct WaterSight {
    WaterOutline outline;
    PyramidLayout pyramid;
    Address gate;
};

SHARED_END

#endif
