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

float source(uvec2 place) {
#if defined(MULTISAMPLED)
    const ivec2 pixel = ivec2(min(place, task.pyramid.pixels - 1));
    return smallest(vec4(texelFetch(depth, pixel, 0).x, texelFetch(depth, pixel, 1).x, texelFetch(depth, pixel, 2).x,
                         texelFetch(depth, pixel, 3).x));
#elif defined(FROM_DEPTH)
    return texelFetch(depth, ivec2(min(place, task.pyramid.pixels - 1)), 0).x;
#else
    return TEXEL(task.level - 1, min(place, level_end(task.pyramid, task.level - 1)));
#endif
}

void main() {
    const uvec2 coarse = gl_GlobalInvocationID.xy;
    if (any(greaterThan(coarse, level_end(task.pyramid, task.level + 1)))) return;
    vec4 quarters;
    UNROLLED for (uint quarter = 0; quarter < 4; ++quarter) {
        const uvec2 fine = coarse * 2 + uvec2(quarter % 2, quarter / 2);
        quarters[quarter] = smallest(vec4(source(fine * 2), source(fine * 2 + uvec2(1, 0)),
                                          source(fine * 2 + uvec2(0, 1)), source(fine * 2 + 1)));
        TEXEL(task.level, fine) = quarters[quarter];
    }
    TEXEL(task.level + 1, coarse) = smallest(quarters);
}
