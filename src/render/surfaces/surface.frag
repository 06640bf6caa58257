// Every surface's pixels. FULL adds what materials that are not plain need, MASKED the alpha test, and DEPTH_ONLY
// stops after that test. IMPOSTOR finds the surface in an atlas, and BAKE writes it to one. DEFERRED stores it for
// deferred.frag to light.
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
layout(location = instance_target) out vec4 out_instance;
layout(location = surface_target) out uvec4 out_surface;
#ifdef DEFERRED
#include "render/surfaces/stored.glsl"
#else
#include "render/surfaces/shade.glsl"
#endif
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

uint factors_to_store(Surface surface, bool lit) {
#ifdef IMPOSTOR
    return plain.y | factors_word(surface.metallic, surface.roughness, surface.occlusion) | (lit ? 0 : factors_unlit);
#else
    return plain.y;
#endif
}

#if !defined(DEPTH_ONLY) && !defined(BAKE)
void finish(Surface surface, vec3 position, vec3 normal, float alpha, bool lit) {
#ifdef DEFERRED
    out_surface = texel_for(surface.color, surface.normal, factors_to_store(surface, lit));
#else
    shade(surface, position, normal, alpha, lit);
    out_surface = uvec4(0);
#endif
    out_instance = unpackUnorm4x8(debug_view == levels_view ? 0 : plain.w + 1);
}
#endif

#ifdef IMPOSTOR

void main() {
    const Met met = look_up();
    const float height = height_met(met);
    const float depth = depth_at(height);
    gl_FragDepth = clamp(depth, 0, gl_FragCoord.z);
    if (samples > 1) gl_SampleMask[0] = met.covered;
#ifdef DEPTH_ONLY
    if (met.covered == 0) demote;
#else
    if (met.covered == 0 || depth < 0 || depth > 1) {
        demote;
    } else {
        bool lit;
        const Surface surface = surface_met(met, lit);
        finish(surface, position_at(height), surface.normal, 1, lit);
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
    if (covered) finish(surface, position, normal, color.a, lit);
#endif
#endif
}

#endif
