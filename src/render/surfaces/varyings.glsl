// What the vertex stage hands to the fragment stage. VARYING is `out` or `in`.
#include "render/surfaces/factors.glsl"

/// In place of a base texture: the vertex stage has read it, and `paint`, or with FULL the tangent, is the root of the
/// colour.
const uint read_at_corners = no_texture - 1;

layout(location = 0) VARYING vec4 position_and_u;
layout(location = 1) VARYING vec4 normal_and_v;
/// Under MSAA a pixel's centre may lie outside a thin triangle, and a colour taken there could be anything.
layout(location = 2) centroid VARYING vec4 weighted_paint;
/// Mesa's CPU driver corrects centroids for the perspective at the pixel's centre. Dividing by this undoes that.
layout(location = 11) centroid VARYING float paint_weight;
/// The base texture, the factors, the layers, and the instance or under a debug view the level of detail.
layout(location = 3) flat VARYING uvec4 plain;
layout(location = 10) flat VARYING uint item_zone;

#ifdef TERRAIN
/// Here the UV is the way from the anchor, `normal_and_v.xy` the number of samples, `paint` the sample and the height,
/// and the base texture the normals. These are the colours, the holes, and the address of the layers.
layout(location = 4) flat VARYING uvec4 terrain_maps;
layout(location = 5) flat VARYING uint terrain_layers;
#endif

#ifdef IMPOSTOR
/// Here the UV is in texels, and `normal_and_v.xyz` leads along the ray from the card to the greatest height.
/// This is how far that is in texels.
layout(location = 4) VARYING vec2 parallax;
/// The z and w of clip space on the card, and what that way adds to them.
layout(location = 5) VARYING vec4 depths;
layout(location = 6) flat VARYING vec4 cell_bounds;
layout(location = 7) flat VARYING mat3 normal_turn;
#endif

#ifdef FULL
/// Here `paint` is the vertex colour alone, since the material says what that does.
layout(location = 4) flat VARYING vec4 tint_and_opacity;
/// The material's address, and the bits of the alpha cutoff. Without FULL, the alpha of `paint` is divided by that.
layout(location = 5) flat VARYING uvec3 material_and_cutoff;
layout(location = 6) VARYING vec4 tangent_and_sign;
layout(location = 7) VARYING vec2 second_uv;
#endif
