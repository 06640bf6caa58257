// Makes two levels of the depth pyramid. Each thread takes 4x4 values; reads past an edge repeat it, so no row or
// column is lost at an odd size.
#include "render/visibility/jobs.h"

layout(local_size_x = pyramid_tile, local_size_y = pyramid_tile) in;

layout(push_constant) uniform Push {
    PyramidStep task;
};

#if defined(MULTISAMPLED)
PASS_TEXTURE(0) sampler2DMS depth;
#elif defined(FROM_DEPTH)
PASS_TEXTURE(0) sampler2D depth;
#endif

float smallest(vec4 values) {
    return min(min(values.x, values.y), min(values.z, values.w));
}

#define TEXEL(level, place) \
    Floats(task.pyramid.texels).at[level_start(task.pyramid, level) + (place).y * task.pyramid.pitch + (place).x]

/// The 2x2 values under a texel of the first of the two levels.
vec4 under(uvec2 fine) {
#if defined(FROM_DEPTH) && !defined(MULTISAMPLED)
    return textureGather(depth, vec2(fine * 2 + 1) / task.pyramid.pixels);
#else
    vec4 values;
    UNROLLED for (uint corner = 0; corner < 4; ++corner) {
        const uvec2 place = fine * 2 + uvec2(corner % 2, corner / 2);
#ifdef MULTISAMPLED
        const ivec2 pixel = ivec2(min(place, task.pyramid.pixels - 1));
        values[corner] = smallest(vec4(texelFetch(depth, pixel, 0).x, texelFetch(depth, pixel, 1).x,
                                       texelFetch(depth, pixel, 2).x, texelFetch(depth, pixel, 3).x));
#else
        values[corner] = TEXEL(task.level - 1, min(place, level_end(task.pyramid, task.level - 1)));
#endif
    }
    return values;
#endif
}

void main() {
    const uvec2 coarse = gl_GlobalInvocationID.xy;
    if (any(greaterThan(coarse, level_end(task.pyramid, task.level + 1)))) return;
    vec4 quarters;
    UNROLLED for (uint quarter = 0; quarter < 4; ++quarter) {
        const uvec2 fine = coarse * 2 + uvec2(quarter % 2, quarter / 2);
        quarters[quarter] = smallest(under(fine));
        TEXEL(task.level, fine) = quarters[quarter];
    }
    TEXEL(task.level + 1, coarse) = smallest(quarters);
}
