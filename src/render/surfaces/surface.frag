// Every surface's pixels. FULL adds what materials that are not plain need, MASKED the alpha test, and DEPTH_ONLY
// stops after that test. IMPOSTOR finds the surface in an atlas, and BAKE writes it to one.
#include "render/post/srgb.glsl"
#include "render/post/tone_map.h"
#include "render/tables/rows.h"
#include "render/uniforms.h"
// Needs the constants.
#include "render/sky/fog.glsl"

#define VARYING in
#include "render/surfaces/varyings.glsl"
vec4 paint = samples > 1 ? weighted_paint / paint_weight : weighted_paint;
// These two read the varyings.
#include "render/cells/room.glsl"
#include "render/surfaces/material.glsl"
// Takes the material's surface.
#include "render/surfaces/lighting.glsl"
// Shows the workings of that.
#include "render/surfaces/debug.glsl"

#ifdef IMPOSTOR
#include "render/impostors/lookup.glsl"
#endif

#if defined(BAKE)
#include "render/impostors/texel.glsl"
layout(location = 0) out uvec2 out_texel;
layout(location = 1) out uvec2 out_glow;
#elif !defined(DEPTH_ONLY)
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_instance;
#endif

#ifdef MASKED
/// Under MSAA the edge is spread over one pixel, as a share of its samples.
bool test_alpha(float alpha) {
    // Interpolation can leave an alpha that equals the cutoff a hair below it.
    const float margin = alpha - alpha_cutoff() + 1e-5;
    int covered = int(margin >= 0);
    if (samples > 1) covered = int(clamp(margin / max(fwidth(alpha), 1e-6) + 0.5, 0, 1) * samples + 0.5);
    if (covered == 0) demote;
    if (samples > 1) gl_SampleMask[0] = (1 << covered) - 1;
    return covered > 0;
}
#endif

/// Premultiplied. Fog fades each kind of blending towards what changes nothing.
vec4 blended(vec3 light, float alpha, vec4 fog) {
#ifdef FULL
    const bool blends = has(blends_alpha | blends_additive | blends_multiply);
    const float cover = clamp(blends ? alpha * MATERIAL.alpha : 1, 0, 1) * tint_and_opacity.a;
#else
    const float cover = 1;
#endif
    if (has(blends_multiply)) return vec4(mix(vec3(1), min(light, classic ? 1 : largest_half), cover * (1 - fog.a)), 1);
    return fogged(light, cover, fog, has(blends_additive));
}

vec3 toward_eye_at(vec3 position) {
    return unit_or_zero(frame.toward_eye.xyz - position * frame.toward_eye.w);
}

#if !defined(DEPTH_ONLY) && !defined(BAKE)
/// `normal` is the one before any normal map.
void shade(Surface surface, vec3 position, vec3 normal, float alpha, bool lit) {
    const vec3 toward_eye = toward_eye_at(position);
    if (cells_use != cells_ignored) room = room_at(position, normal);
    if (cells_use == cells_cut_out && room == no_room) {
        demote;
        return;
    }
    vec3 light = surface.color + surface.emission;
    if (lit) light = light_leaving(surface, position, normal, toward_eye);

    out_color = debug_view != 0 ? debug_color(position, surface.normal, toward_eye)
                                : blended(light, alpha, fog_at(position, toward_eye));
    if (encodes) out_color.rgb = to_srgb_quickly(out_color.rgb);
    out_instance = unpackUnorm4x8(debug_view == levels_view ? 0 : plain.w + 1);
}
#endif

#ifdef IMPOSTOR

void main() {
    const Found found = look_up();
    const float depth = depth_at(found.height);
    gl_FragDepth = clamp(depth, 0, gl_FragCoord.z);
    if (samples > 1) gl_SampleMask[0] = found.samples_covered;
#ifdef DEPTH_ONLY
    if (found.samples_covered == 0) demote;
#else
    if (found.samples_covered == 0 || depth < 0 || depth > 1) {
        demote;
    } else {
        const Surface surface = surface_found(found);
        shade(surface, position_at(found.height), surface.normal, 1, (found.texel.y & texel_unlit) == 0);
    }
#endif
}

#else

void main() {
    const vec4 color = base_color();
#ifdef MASKED
    const bool covered = test_alpha(color.a);
#else
    const bool covered = true;
#endif

#ifndef DEPTH_ONLY
    const vec3 position = position_and_u.xyz;
    const vec3 normal = normal_of_shape();
    const Surface surface = surface_of(color.rgb, normal, toward_eye_at(position));
#ifdef FULL
    // Lines and points may have no normals.
    const bool lit = !has(shades_unlit) && normal != vec3(0);
#else
    const bool lit = true;
#endif
#ifdef BAKE
    out_texel = texel_of(surface, gl_FragCoord.z * 2 - 1, !lit);
    out_glow = four_halves(vec4(min(surface.emission, largest_half), 0));
#else
    // A CPU driver would go on to light a block of pixels that were all cut away.
    if (covered) shade(surface, position, normal, color.a, lit);
#endif
#endif
}

#endif
