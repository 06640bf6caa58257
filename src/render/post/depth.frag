// Gives each pixel the depth of its nearest sample, or of its FARTHEST.
#include "render/post/target.glsl"
#include "render/shared.h"

PASS_TEXTURE(0) TARGET depth;

layout(location = 0) in vec2 screen;

void main() {
    float nearest = 0, farthest = 1;
    UNROLLED for (int index = 0; index < target_samples; ++index) {
        const float value = texelFetch(depth, whole_part(gl_FragCoord.xy), index).x;
        nearest = max(nearest, value);
        farthest = min(farthest, value);
    }
#ifdef FARTHEST
    gl_FragDepth = farthest;
#else
    gl_FragDepth = nearest;
#endif
}
