// The pixels of sprites and particles. Painted ones are their texels and a tint. IN_WORLD adds fog, exposure, and for
// particles light and soft edges.
#include "render/post/tone_map.h"
#include "render/sprites/rows.h"
#include "render/uniforms.h"
// Needs the rows.
#include "render/tables/scene_textures.glsl"

#define VARYING in
#include "render/sprites/varyings.glsl"

layout(location = 0) out vec4 out_color;

/// Premultiplied.
vec4 painted_texel() {
    const vec4 paint = vec4(unpackHalf2x16(reading.z), unpackHalf2x16(reading.w));
    if (reading.x == no_texture) {
        const float falloff = (reading.y & art_is_round) != 0 ? max(1 - dot(uv, uv), 0) : 1;
        return paint * (falloff * falloff);
    }
    const vec4 texel =
        textureLod(TEXTURE(reading.x), clamp(uv, uv_bounds.xy, uv_bounds.zw), uintBitsToFloat(reading.y & ~flags_read));
    return paint * vec4(texel.rgb * ((reading.y & art_is_straight) != 0 ? texel.a : 1), texel.a);
}

#ifndef IN_WORLD

layout(constant_id = stacked_quads_id) const bool stacked = false;

void main() {
    out_color = painted_texel();
    if (stacked && out_color == vec4(0)) demote;
}

#else

layout(constant_id = soft_quads_id) const bool soft = false;
layout(constant_id = lit_quads_id) const bool lit = false;

PASS_TEXTURE(background_slot) sampler2D depth_behind;

#include "render/cells/room.glsl"
#include "render/sky/fog.glsl"
// Needs those two.
#include "render/surfaces/surface.glsl"

/// What lighting asks of a material.
bool has(uint feature) {
    return false;
}
bool receives_shadow() {
    return true;
}
uint instance_layers() {
    return layers;
}

#define TRANSLUCENT
#include "render/surfaces/lighting.glsl"

float softened(vec3 position, float softness) {
    const float stored = texelFetch(depth_behind, whole_part(gl_FragCoord.xy), 0).x;
    const vec2 behind = frame.depth_terms.xz + frame.depth_terms.yw * stored;
    return smoothstep(0, softness, behind.x / behind.y - dot(position, frame.forward));
}

void main() {
    const vec3 position = position_and_softness.xyz;
    if (cells_use != cells_ignored) room = room_at(position, vec3(0));
    if (cells_use == cells_cut_out && room == no_room) {
        demote;
        return;
    }
    const vec4 texel = painted_texel();
    const float cover = texel.a * (soft ? softened(position, position_and_softness.w) : 1);
    const vec3 toward_eye = unit_or_zero(frame.toward_eye.xyz - position * frame.toward_eye.w);
    vec3 light = texel.rgb / max(texel.a, 1e-20);
    if (lit && cover > 0) {
        const Surface surface = Surface(light, normalize(toward_eye + bulge), 0, 1, vec3(0), 0, 1, vec3(0), vec3(0));
        light = light_leaving(surface, position, vec3(0), toward_eye);
    }
    out_color = fogged(light, cover, fog_at(position, toward_eye), (reading.y & art_adds) != 0);
}

#endif
