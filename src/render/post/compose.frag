// Puts a finished picture into a window or a host's image, premultiplied.
#include "render/post/srgb.glsl"
#include "render/shared.h"

layout(constant_id = 0) const bool stretched = false;
/// Whether the target takes sRGB values and does not encode them itself.
layout(constant_id = 1) const bool encodes = false;

layout(push_constant) uniform Push {
    vec2 corner;
};

PASS_TEXTURE(0) sampler2D picture;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 out_color;

void main() {
    const vec2 place = gl_FragCoord.xy - corner;
    const vec4 color = stretched ? textureLod(picture, screen / 2 + 0.5, 0) : texelFetch(picture, whole_part(place), 0);
    out_color = vec4((encodes ? to_srgb(color.rgb) : color.rgb) * color.a, color.a);
}
