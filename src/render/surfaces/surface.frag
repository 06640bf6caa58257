// Every surface's pixels. FULL adds what materials that are not plain need, MASKED the alpha test, and DEPTH_ONLY
// stops after that test.
#include "render/post/tone_map.h"
#include "render/tables/rows.h"
#include "render/uniforms.h"
// Needs the constants.
#include "render/sky/fog.glsl"

#define VARYING in
#include "render/surfaces/varyings.glsl"
// Reads the varyings.
#include "render/surfaces/material.glsl"
// Takes the material's surface.
#include "render/surfaces/lighting.glsl"
// Shows the workings of that.
#include "render/surfaces/debug.glsl"

#ifndef DEPTH_ONLY
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_instance;
#endif

#ifdef MASKED
/// Under MSAA the edge is spread over one pixel, as a share of its samples.
void test_alpha(float alpha) {
    // Interpolation can leave an alpha that equals the cutoff a hair below it.
    const float margin = alpha - alpha_cutoff() + 1e-5;
    int covered = int(margin >= 0);
    if (samples > 1) covered = int(clamp(margin / max(fwidth(alpha), 1e-6) + 0.5, 0, 1) * samples + 0.5);
    if (covered == 0) demote;
    gl_SampleMask[0] = (1 << covered) - 1;
}
#endif

/// Premultiplied. Fog fades each kind of blending towards what changes nothing.
vec4 blended(vec3 light, float alpha, float fog) {
#ifdef FULL
    const bool blends = has(blends_alpha | blends_additive | blends_multiply);
    const float cover = clamp(blends ? alpha * MATERIAL.alpha : 1, 0, 1) * tint_and_opacity.a;
#else
    const float cover = 1;
#endif
    if (classic) light = min(light, 1);
    if (has(blends_multiply)) return vec4(mix(vec3(1), min(light, largest_half), cover * (1 - fog)), 1);
    if (has(blends_additive)) return vec4(exposed(light * (1 - fog), frame.exposure, tone_curve) * cover, 0);
    return vec4(exposed(mix(light, frame.fog_color, fog), frame.exposure, tone_curve), 1) * cover;
}

void main() {
    const vec4 color = base_color();
#ifdef MASKED
    test_alpha(color.a);
#endif

#ifndef DEPTH_ONLY
    const vec3 position = position_and_u.xyz;
    const vec3 toward_eye = unit_or_zero(frame.toward_eye.xyz - position * frame.toward_eye.w);
    const vec3 normal = normal_of_shape();
    const Surface surface = surface_of(color.rgb, normal, toward_eye);

    vec3 light = surface.color + surface.emission;
#ifdef FULL
    // Lines and points may have no normals.
    if (!has(shades_unlit) && normal != vec3(0))
#endif
        light = light_leaving(surface, position, normal, toward_eye);

    const float fog = fog_before(position, -dot(position, toward_eye));
    out_color = debug_view != 0 ? debug_color(position, surface.normal, toward_eye) : blended(light, color.a, fog);
    out_instance = unpackUnorm4x8(debug_view == levels_view ? 0 : plain.w + 1);
#endif
}
