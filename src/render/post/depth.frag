// Gives each pixel the depth of its nearest sample.
#include "render/post/target.glsl"
#include "render/shared.h"

PASS_TEXTURE(0) TARGET depth;

layout(location = 0) in vec2 screen;

void main() {
    float nearest = 0;
    UNROLLED for (int index = 0; index < target_samples; ++index) nearest =
        max(nearest, texelFetch(depth, ivec2(gl_FragCoord.xy), index).x);
    gl_FragDepth = nearest;
}
