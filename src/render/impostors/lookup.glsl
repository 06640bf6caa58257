// The fragment stage of an impostor: from a place on its card to the surface that the ray meets.
#include "render/impostors/texel.glsl"

layout(set = scene_set, binding = textures_binding) uniform utexture2D scene_atlases[];
layout(constant_id = impostor_glows_id) const bool impostor_glows = true;
layout(depth_less) out float gl_FragDepth;

#define ATLAS scene_atlases[nonuniformEXT(plain.x)]

uvec2 texel_at(vec2 place, int shift) {
    return texelFetch(ATLAS, whole_part(clamp(place, cell_bounds.xy, cell_bounds.zw)) + ivec2(shift, 0), 0).xy;
}

/// What the ray through each sample meets.
struct Met {
    uvec2 texels[4];
    vec2 places[4];
    int covered;  ///< A bit for each.
};

/// The height where the ray meets the card says where it meets the surface. That is read only if it is half a sample
/// away or more. A CPU driver skips a branch that no pixel of a block takes, and much of a card is empty.
Met look_up() {
    const vec2 sample_places[4] = {vec2(-0.125, -0.375), vec2(0.375, -0.125), vec2(-0.375, 0.125), vec2(0.125, 0.375)};
    const mat2 a_pixel = mat2(dFdx(first_uv()), dFdy(first_uv()));
    const float half_a_sample_squared = dot(a_pixel[0], a_pixel[0]) / (4 * samples);
    Met met;
    met.covered = 0;
    UNROLLED for (int index = 0; index < samples; ++index) {
        const vec2 on_card = samples > 1 ? first_uv() + a_pixel * sample_places[index] : first_uv();
        uvec2 texel = texel_at(on_card, 0);
        const vec2 shift = parallax * height_of(texel);
        const bool far_off = dot(shift, shift) > half_a_sample_squared;
        met.places[index] = far_off ? on_card + shift : on_card;
        if (texel.y != 0 && far_off) texel = texel_at(met.places[index], 0);
        met.texels[index] = texel;
        met.covered |= int((texel.y & texel_covered) != 0) << index;
    }
    return met;
}

/// Of one sample, among those that are covered.
float share_of(Met met, int index) {
    return samples > 1 ? float(met.covered >> index & 1) / max(bitCount(met.covered), 1) : 1;
}

float height_met(Met met) {
    float height = 0;
    UNROLLED for (int index = 0; index < samples; ++index) height +=
        height_of(met.texels[index]) * share_of(met, index);
    return height;
}

vec3 position_at(float height) {
    return position_and_u.xyz + normal_and_v.xyz * height;
}

float depth_at(float height) {
    const vec2 clip = depths.xy + depths.zw * height;
    return clip.x / clip.y;
}

Surface surface_met(Met met, out bool lit) {
    vec3 color = vec3(0), normal = vec3(0), emission = vec3(0);
    uvec2 any_texel = met.texels[0];
    UNROLLED for (int index = 0; index < samples; ++index) {
        const uvec2 texel = met.texels[index];
        const float share = share_of(met, index);
        color += color_of(texel) * share;
        normal += normal_of(texel) * share;
        any_texel = share > 0 ? texel : any_texel;
        if (impostor_glows && (texel.y & texel_glows) != 0)
            emission += from_halves(texel_at(met.places[index], textureSize(ATLAS, 0).x / 2)).rgb * share;
    }
    Surface surface = plain_surface(color * paint.rgb, unit_normal(normal * normal_turn));
    const vec3 factors = factors_of(any_texel);
    surface.metallic = factors.x;
    surface.roughness = factors.y;
    surface.occlusion = factors.z;
    surface.emission = emission;
    lit = (any_texel.y & texel_unlit) == 0;
    return surface;
}
