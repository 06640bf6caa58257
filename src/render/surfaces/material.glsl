// From a material and its maps to the surface at one pixel. Without FULL, the material is a plain one, and all of it
// came with the vertices.
//
// Each branch here depends on the material alone, which is the same across a triangle, so derivatives hold inside.
#include "render/surfaces/cycle.glsl"
#include "render/surfaces/plain.glsl"
#include "render/tables/scene_textures.glsl"

vec2 first_uv() {
    return vec2(position_and_u.w, normal_and_v.w);
}

/// A stored normal is made a unit when it is read.
vec3 unit_normal(vec3 normal) {
#ifdef DEFERRED
    return normal;
#else
    return unit_or_zero(normal);
#endif
}

#ifndef TERRAIN
/// Before any normal map. It may be asked only after `base_color`.
vec3 normal_of_shape() {
    return unit_normal(gl_FrontFacing ? normal_and_v.xyz : -normal_and_v.xyz);
}
#endif

#ifndef FULL

float alpha_cutoff() {
    return 1;
}

#ifdef TERRAIN
#include "render/terrain/layers.glsl"
#else
vec4 base_color() {
    if (plain.x < read_at_corners) return paint * texture(TEXTURE(plain.x), first_uv());
    return plain.x == no_texture ? paint : vec4(paint.rgb * paint.rgb, paint.a);
}

Surface surface_of(vec3 color, vec3 normal, vec3 toward_eye) {
    return plain_surface(color, normal);
}
#endif

#else

#define MATERIAL MaterialRowPage(material_and_cutoff.xy).at[0]

uint features = MATERIAL.features;

bool has(uint feature) {
    return (features & feature) != 0;
}

float alpha_cutoff() {
    return uintBitsToFloat(material_and_cutoff.z);
}

InstanceRow instance_row() {
    // A transient mesh belongs to no instance.
    if (plain.w == ~0U || debug_view == levels_view) return InstanceRow(uvec4(0), vec2(1), vec2(0));
    return ROW(InstanceRow, frame.instances, plain.w);
}

bool has_map(uint map) {
    return has(1U << map);
}

vec2 uv_of(uint map) {
    if (!has(moves_maps)) return first_uv();
    const bool second = (MATERIAL.second_uv_maps & 1U << map) != 0;
    const MapPlacement placement = MATERIAL.placements[map];
    // A mirrored texture repeats every two units.
    const vec2 uv = mat2(placement.columns) * (second ? second_uv : first_uv()) + placement.offset +
                    cycle(placement.scroll, 2, frame_time());
    if (second) return uv;

    const vec3 flipbook = MATERIAL.flipbook;
    const uint cell = flipbook_cell(flipbook.z, flipbook.x * flipbook.y, frame_time());
    return (uv + vec2(cell % uint(flipbook.x), cell / uint(flipbook.x))) / flipbook.xy;
}

vec4 read_map(uint map) {
    const uint word = MATERIAL.textures[map];
    return texture(TEXTURE(word), uv_of(map));
}

/// Shades blend between texels, but layers cannot.
vec4 palette_color() {
    const vec4 index = read_map(palette_index_map);
    if (!has_map(palette_map)) return vec4(index.rrr, index.a);
    const uint layers = MATERIAL.palette_layer_texture, ramps = MATERIAL.textures[palette_map];
    const uint layer = min(uint(textureLod(TEXTURE(layers), uv_of(palette_index_map), 0).g * 255 + 0.5), 15);
    const uint row = instance_row().palette[layer / 4] >> layer % 4 * 8 & 255;
    const ivec2 last = textureSize(TEXTURE(ramps), 0) - 1;
    return vec4(texelFetch(TEXTURE(ramps), ivec2(index.r * last.x + 0.5, min(int(row), last.y)), 0).rgb, index.a);
}

/// Its alpha leaves out the material's own factor, as the cutoff does.
vec4 base_color() {
    vec4 color = vec4(tint_and_opacity.rgb, 1);
    if (has(colors_diffuse)) color *= paint;
    if (plain.x == read_at_corners) {
        color.rgb *= tangent_and_sign.xyz * tangent_and_sign.xyz;
    } else if (has_map(base_color_map)) {
        color *= read_map(base_color_map);
    }
    if (has_map(palette_index_map)) color *= palette_color();
    if (has_map(detail_map)) color.rgb *= 2 * read_map(detail_map).rgb;
    return color;
}

/// As MikkTSpace bakers expect: the interpolated frame is not normalised, and the bitangent is made for each pixel.
vec3 mapped_normal() {
    vec3 bump = read_map(normal_map).xyz * 2 - 1;
    if (has(normal_lacks_z)) bump.z = sqrt(max(1 - dot(bump.xy, bump.xy), 0));
    bump.xy *= MATERIAL.normal_scale;
    const vec3 bitangent = cross(normal_and_v.xyz, tangent_and_sign.xyz) * (tangent_and_sign.w < 0 ? -1 : 1);
    const vec3 normal = unit_or_zero(mat3(tangent_and_sign.xyz, bitangent, normal_and_v.xyz) * bump);
    return gl_FrontFacing ? normal : -normal;
}

void set_specular(inout Surface surface) {
    const vec4 map = has_map(specular_color_map) ? read_map(specular_color_map) : vec4(1);
    surface.reflectance = MATERIAL.specular_color * map.rgb;
    surface.specular = MATERIAL.specular;
    if (has(shades_glossiness | shades_blinn_phong)) {
        surface.metallic = 0;
        surface.specular *= map.a;
    } else if (has_map(specular_map)) {
        surface.specular *= read_map(specular_map).a;
    }
    if (has(shades_glossiness)) {
        surface.roughness = 1 - surface.specular;
        surface.specular = 1;
    }
    if (!has(shades_blinn_phong)) surface.reflectance = min(surface.reflectance, 1);
}

vec3 sphere_reflection(vec3 normal, vec3 toward_eye) {
    const vec3 reflected = reflect(-toward_eye, normal) * mat3(frame.right, -frame.up, -frame.forward);
    const uint word = MATERIAL.textures[sphere_map];
    return texture(TEXTURE(word), unit_or_zero(reflected + vec3(0, 0, 1)).xy / 2 + 0.5).rgb * MATERIAL.sphere_color;
}

Surface surface_of(vec3 color, vec3 normal, vec3 toward_eye) {
    Surface surface = plain_surface(color, normal);
    if (has_map(normal_map)) surface.normal = mapped_normal();
    if (has_map(metallic_roughness_map)) {
        const vec4 factors = read_map(metallic_roughness_map);
        surface.metallic *= factors.b;
        surface.roughness *= factors.g;
    }
    if (has(has_specular) || has_map(specular_map) || has_map(specular_color_map)) set_specular(surface);
    if (has_map(occlusion_map)) surface.occlusion = mix(1, read_map(occlusion_map).r, MATERIAL.occlusion_strength);
    if (has_map(light_map)) {
        const InstanceRow instance = instance_row();
        const uint word = MATERIAL.textures[light_map];
        surface.baked_light =
            texture(TEXTURE(word), second_uv * instance.lightmap_scale + instance.lightmap_offset).rgb *
            MATERIAL.lightmap_intensity;
        if (has(shades_unlit)) surface.color *= surface.baked_light;
    }
    if (has(has_emission)) {
        surface.emission = MATERIAL.emissive;
        if (has_map(emissive_map)) surface.emission *= read_map(emissive_map).rgb;
    }
    // As in fixed-function pipelines, where the texture multiplies all of the light.
    if (has(colors_emission)) surface.emission += paint.rgb * color;
    if (has_map(sphere_map)) surface.emission += sphere_reflection(surface.normal, toward_eye);
    return surface;
}

#endif
