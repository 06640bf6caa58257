// Puts shaded water among the other surfaces, where the depth test lets it.
#include "render/uniforms.h"
#include "render/water/rules.h"
// Needs the constants.
#include "render/cells/realms.glsl"

PASS_TEXTURE(behind_slot) sampler2D shaded;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_instance;

void main() {
    if (cells_use == cells_cut_out && realm_here() != 0) discard;
    out_color = texelFetch(shaded, whole_part(gl_FragCoord.xy), 0);
    out_instance = vec4(0);
}
