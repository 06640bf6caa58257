// From a terrain's layers to the surface at one pixel. It goes down from the top layer until nothing more can show.
#include "render/sky/noise.glsl"
#include "render/terrain/rules.h"

layout(constant_id = fetch_skip_id) const bool fetch_skip = true;

BUFFER_OF(Layers, LayerRow, 16);

vec3 ground_normal;  ///< In ground coordinates.
vec2 ground_bump = vec2(0);
float ground_roughness = 0;

/// Makes an edge ragged, and leaves alone what is wholly on either side of it.
float ragged(float weight, float noise) {
    return clamp(weight * 2.5 - 0.75 + (noise - 0.5) * 1.5, 0, 1);
}

vec4 base_color() {
    const vec2 samples = paint.xy;
    const vec2 counts = normal_and_v.xy;
#ifdef MASKED
    const float alpha = 2 * texelFetch(TEXTURE(terrain_maps.y), ivec2(clamp(samples, vec2(0), counts - 1.5)), 0).a;
#else
    const float alpha = 1;
#endif
#ifdef DEPTH_ONLY
    return vec4(alpha);
#else
    const vec2 on_samples = (samples + 0.5) / counts;
    ground_normal = unit_or_zero(texture(TEXTURE(plain.x), on_samples).xyz - 128.0 / 255);
    const vec3 tint = terrain_maps.x == no_texture ? vec3(1) : texture(TEXTURE(terrain_maps.x), on_samples).rgb;

    // Neighbouring pixels may stop at different layers, so gradients are taken here.
    const vec2 place = first_uv();
    const vec4 gradients = vec4(dFdx(place), dFdy(place));
    const vec2 on_mask = samples / (counts - 1);
    const vec4 mask_gradients = vec4(dFdx(on_mask), dFdy(on_mask));
    uint left_over = terrain_layers;
    const float slope = (left_over & left_over - 1) != 0 ? degrees(acos(min(ground_normal.y, 1))) : 0;
    const float noise =
        fading_noise((position_and_u.xyz * ground_axes()).xz * frame.air.noise_scale + frame.air.noise_origin,
                     length(gradients) * frame.air.noise_scale);

    vec3 color = vec3(0);
    for (float uncovered = 1; left_over != 0 && (uncovered > 0 || !fetch_skip);) {
        const int index = findMSB(left_over);
        left_over ^= 1U << index;
#define LAYER Layers(terrain_maps.zw).at[index]
        float weight = uncovered;
        if (left_over != 0) {
            const vec4 edges = LAYER.edges;
            const vec2 values = vec2(slope, paint.z);
            const vec2 inside = clamp(min(values - edges.xz, edges.yw - values) * LAYER.sharpness + 0.5, 0, 1);
            weight *= ragged(inside.x, noise) * ragged(inside.y, noise);
            const uint mask = weight > 0 || !fetch_skip ? LAYER.mask : no_texture;
            if (mask != no_texture)
                weight *= textureGrad(TEXTURE(mask), on_mask, mask_gradients.xy, mask_gradients.zw).r;
        }
        if (weight > 0 || !fetch_skip) {
            const float repeats = LAYER.repeats;
            const vec2 uv = place * repeats + LAYER.phase;
#define READ(word) textureGrad(TEXTURE(word), uv, gradients.xy* repeats, gradients.zw* repeats)
            const uint color_map = LAYER.color, bump_map = LAYER.normal, roughness_map = LAYER.roughness_map;
            color += (color_map != no_texture
                          ? READ(color_map).rgb * (1 + (noise - 0.5) * LAYER.mottling * vec3(2.3, 2, 1.5))
                          : vec3(1)) *
                     LAYER.tint * weight;
            if (bump_map != no_texture) ground_bump += (READ(bump_map).xy * 2 - 1) * weight;
            ground_roughness += (roughness_map != no_texture ? READ(roughness_map).g : 1) * LAYER.roughness * weight;
            uncovered -= weight;
#undef READ
        }
#undef LAYER
    }
    return vec4(color * tint, alpha);
#endif
}

vec3 normal_of_shape() {
    return ground_axes() * ground_normal;
}

Surface surface_of(vec3 color, vec3 normal, vec3 toward_eye) {
    const vec3 bumpy = ground_axes() * unit_or_zero(ground_normal + vec3(ground_bump.x, 0, -ground_bump.y));
    return Surface(color, bumpy, 0, ground_roughness, vec3(0.04), 1, 1, vec3(0), vec3(0));
}
