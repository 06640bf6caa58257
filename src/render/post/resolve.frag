// From premultiplied light to the picture, with straight alpha. Samples are tone-mapped before they are averaged, or a
// bright one would take over its pixel and leave the edge jagged.
#include "render/post/srgb.glsl"
#include "render/post/target.glsl"
#include "render/post/tone_map.h"
#include "render/uniforms.h"

PASS_TEXTURE(0) TARGET light;

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 out_color;

void main() {
    vec4 sum = vec4(0);
    UNROLLED for (int index = 0; index < target_samples; ++index) {
        const vec4 value = texelFetch(light, whole_part(gl_FragCoord.xy), index);
        // Additive light over a transparent background has no alpha of its own, and needs some to be seen.
        const float alpha =
            clamp(max(max(value.r, value.g), max(value.b, value.a)) * float(value.a == 0) + value.a, 0, 1);
        sum += vec4(exposed(value.rgb / max(alpha, 1e-6), 1, tone_curve), 1) * alpha;
    }
    const vec3 color = sum.rgb / max(sum.a, 1e-6);
    // Classic values are display values already, so this undoes the encoding that the target applies.
    out_color = vec4(classic ? from_srgb(color) : color, sum.a / target_samples);
}
