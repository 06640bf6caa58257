// Finishes an atlas: each empty texel takes the height of the nearest covered one in its row or column. A ray that
// meets the card there then knows where to look.
#include "render/impostors/views.h"

#include "render/impostors/texel.glsl"

PASS_TEXTURE(0) usampler2D pictures;
PASS_TEXTURE(1) usampler2D glows;

layout(location = 0) out uvec2 texel;

void main() {
    const ivec2 place = whole_part(gl_FragCoord.xy), last = textureSize(pictures, 0) - 1;
    if (place.x > last.x) {
        texel = texelFetch(glows, place - ivec2(last.x + 1, 0), 0).xy;
        return;
    }
    texel = texelFetch(pictures, place, 0).xy;
    for (int reach = 1; reach <= parallax_reach && texel.y == 0; ++reach) {
        const ivec2 steps[4] = {ivec2(reach, 0), ivec2(-reach, 0), ivec2(0, reach), ivec2(0, -reach)};
        UNROLLED for (int side = 0; side < 4; ++side) {
            const uint other = texelFetch(pictures, clamp(place + steps[side], ivec2(0), last), 0).y;
            texel.y = max(texel.y, other & height_bits);
        }
    }
}
