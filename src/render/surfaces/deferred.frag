// Lights the surfaces that surface.frag stored, each pixel once.
#include "render/post/srgb.glsl"
#include "render/post/tone_map.h"
#include "render/surfaces/factors.glsl"
#include "render/surfaces/stored.glsl"
#include "render/tables/rows.h"
#include "render/uniforms.h"
// Needs the constants.
#include "render/sky/fog.glsl"

// Nothing is stored of layers and zones, so a scene in which light depends on those is not deferred.
uvec4 plain = uvec4(no_texture, 0, ~0U, 0);
const uint item_zone = 0;
// These two read those.
#include "render/cells/room.glsl"
#include "render/surfaces/plain.glsl"
// Takes the surface.
#include "render/surfaces/lighting.glsl"
// Shows the workings of that.
#include "render/surfaces/debug.glsl"
// Calls both.
#include "render/surfaces/shade.glsl"

PASS_TEXTURE(stored_depth_slot) sampler2D depths;
PASS_TEXTURE(stored_surface_slot) usampler2D surfaces;

layout(location = 0) noperspective in vec4 farthest;
layout(location = 1) flat in vec4 nearing;

void main() {
    const ivec2 pixel = whole_part(gl_FragCoord.xy);
    // Where nothing was drawn, the stored surface is an earlier frame's.
    const float depth = texelFetch(depths, pixel, 0).x;
    uvec4 stored = uvec4(0);
    if (depth > 0) stored = texelFetch(surfaces, pixel, 0);
    if ((stored.w & factors_present) == 0) {
        demote;
    } else {
        plain.y = stored.w;
        const vec3 normal = normal_in(stored);
        const vec4 place = farthest + nearing * depth;
        shade(plain_surface(color_in(stored), normal), place.xyz * (1 / place.w), normal, 1,
              (stored.w & factors_unlit) == 0);
    }
}
