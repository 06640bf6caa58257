// Places a vertex for any pass. What belongs to the item comes as instanced attributes, which every device fetches
// faster than it reads a buffer.
#include "render/surfaces/attributes.h"
#include "render/tables/rows.h"
#include "render/terrain/rules.h"
#include "render/uniforms.h"

layout(push_constant) uniform Push {
    VertexPush push;
};

layout(location = position_attribute) in vec3 position;
layout(location = to_eye_attribute) in mat3x4 to_eye;

#ifndef POSITION_ONLY
#define VARYING out
#include "render/surfaces/varyings.glsl"
vec4 paint = vec4(1);
#ifdef TERRAIN
const vec3 normal = vec3(0);
const vec2 uv = vec2(0);
#else
layout(location = normal_attribute) in vec3 normal;
layout(location = uv_attribute) in vec2 uv;
layout(location = color_attribute) in vec4 color;
layout(location = tint_attribute) in vec4 tint;
#endif
/// The layers, the flags, the base texture and the instance.
layout(location = names_attribute) in uvec4 names;
#endif

#if !defined(POSITION_ONLY) || defined(TERRAIN)
layout(location = normal_rows_attribute) in mat3x4 normal_rows;
#endif

#ifdef FULL
layout(location = tangent_attribute) in vec4 tangent;
layout(location = second_uv_attribute) in vec2 other_uv;
#endif

#if defined(FULL) || defined(DEFORMED) || defined(IMPOSTOR) || defined(TERRAIN)
/// Of the material and of the posed part.
layout(location = addresses_attribute) in uvec4 addresses;
#endif

#ifdef DEFORMED
layout(constant_id = skins_on_device_id) const bool skins_on_device = true;

#include "render/animation/deform.glsl"
#endif

#ifdef TERRAIN
layout(constant_id = fetch_skip_id) const bool fetch_skip = true;

#include "render/terrain/patch.glsl"
#endif

#include "render/tables/scene_textures.glsl"

layout(constant_id = corner_colors_id) const bool corner_colors = false;

invariant gl_Position;

#ifndef POSITION_ONLY
uint unshadowed_bit() {
    return (names.y & item_receives_shadow) == 0 ? factors_unshadowed : 0;
}

vec3 root_at_corner(vec3 factor) {
    plain.x = read_at_corners;
    return sqrt(factor * textureLod(TEXTURE(names.z), uv, 0).rgb);
}
#endif

#ifdef IMPOSTOR
#include "render/impostors/card.glsl"
#endif

void main() {
    mat3 vectors = mat3(position, vec3(0), vec3(0));
#ifndef POSITION_ONLY
    vectors[1] = normal;
#endif
#ifdef FULL
    vectors[2] = tangent.xyz;
#endif
#ifdef IMPOSTOR
    const ImpostorView view = card_view();
    vectors[0] = card_corner(view);
#endif
#ifdef DEFORMED
    vectors = deformed(addresses.zw, vectors);
#endif
#ifdef TERRAIN
    ivec2 place;
    vectors[0] = patch_point(position, place);
#endif
    const vec3 from_eye = vec4(vectors[0], 1) * to_eye + push.shift;
    gl_Position = push.to_clip * vec4(from_eye, 1);

#ifndef POSITION_ONLY
    position_and_u = vec4(from_eye, uv.x);
    normal_and_v = vec4(unit_or_zero(vectors[1] * mat3(normal_rows)), uv.y);
    const uint factors = factors_word(normal_rows[0].w, normal_rows[1].w, 1) | unshadowed_bit();
    const float cutoff = normal_rows[2].w;
    plain = uvec4(names.z, factors, names.x, debug_view == levels_view ? names.y >> level_shift : names.w);
    item_zone = names.y >> zone_shift;
    const bool has_palette = corner_colors && (names.y & item_has_palette) != 0;
#ifdef FULL
    paint = color;
    tint_and_opacity = tint;
    material_and_cutoff = uvec3(addresses.xy, floatBitsToUint(cutoff));
    const float mirroring = determinant(mat3(to_eye)) < 0 ? -1 : 1;
    tangent_and_sign = vec4(unit_or_zero(vectors[2] * mat3(to_eye)), tangent.w * mirroring);
    // It has no normal map, so the tangent's place is free.
    if (has_palette) tangent_and_sign.xyz = root_at_corner(vec3(1));
    second_uv = other_uv;
    gl_PointSize = 1;
#elif defined(TERRAIN)
    if (addresses.xy == Address(0)) return;
    position_and_u.w = vectors[0].x;
    normal_and_v = vec4(TERRAIN_ROW.last + 1, 0, vectors[0].z);
    paint = vec4(place, vectors[0].y, 1);
    plain.xy = uvec2(TERRAIN_ROW.normals, 0);
    terrain_maps = uvec4(TERRAIN_ROW.colors, TERRAIN_ROW.holes, TERRAIN_ROW.layers);
    terrain_layers = fetch_skip ? names.z : TERRAIN_ROW.all_layers;
#else
    paint = color * vec4(tint.rgb, 1 / max(cutoff, 1e-6));
    if (has_palette) paint.rgb = root_at_corner(paint.rgb);
#endif
#endif
#ifdef IMPOSTOR
    finish_card(view, from_eye);
#endif
#ifndef POSITION_ONLY
    // Any weight will do that a linker cannot tell is constant.
    paint_weight = samples > 1 ? float(1 + (names.y & 1)) : 1;
    weighted_paint = paint * paint_weight;
#endif
}
