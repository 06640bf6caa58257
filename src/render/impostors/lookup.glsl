// The fragment stage of an impostor: from a place on its card to the surface that the ray meets.
#include "render/impostors/texel.glsl"

layout(set = scene_set, binding = textures_binding) uniform utexture2D scene_atlases[];
layout(depth_less) out float gl_FragDepth;

#define ATLAS scene_atlases[nonuniformEXT(plain.x)]

uvec2 texel_at(vec2 place, int shift) {
    return texelFetch(ATLAS, ivec2(clamp(place, cell_bounds.xy, cell_bounds.zw)) + ivec2(shift, 0), 0).xy;
}

struct Found {
    int samples_covered;  ///< A bit for each.
    float height;
    vec3 color;
    vec3 normal;
    vec3 emission;
    uvec2 texel;  ///< Any one of those that were met.
};

/// The height where the ray meets the card says where it meets the surface. A CPU driver skips a branch that no pixel
/// of a block takes, and much of a card is empty.
Found look_up() {
    const vec2 sample_places[4] = {vec2(-0.125, -0.375), vec2(0.375, -0.125), vec2(-0.375, 0.125), vec2(0.125, 0.375)};
    const mat2 a_pixel = mat2(dFdx(first_uv()), dFdy(first_uv()));
    Found found = Found(0, 0, vec3(0), vec3(0), vec3(0), uvec2(0));
    float count = 0;
    UNROLLED for (int index = 0; index < samples; ++index) {
        const vec2 on_card = samples > 1 ? first_uv() + a_pixel * sample_places[index] : first_uv();
        const uvec2 guess = texel_at(on_card, 0);
        if (guess.y == 0) continue;
        const vec2 place = on_card + parallax * height_of(guess);
        const uvec2 texel = texel_at(place, 0);
        if ((texel.y & texel_covered) == 0) continue;
        found.samples_covered |= 1 << index;
        found.color += color_of(texel);
        found.normal += normal_of(texel);
        if ((texel.y & texel_glows) != 0) {
            const uvec2 halves = texel_at(place, textureSize(ATLAS, 0).x / 2);
            found.emission += vec3(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x);
        }
        found.texel = texel;
        found.height += height_of(texel);
        ++count;
    }
    const float share = samples > 1 ? 1 / max(count, 1) : 1;
    found.color *= share;
    found.emission *= share;
    found.height *= share;
    return found;
}

vec3 position_at(float height) {
    return position_and_u.xyz + normal_and_v.xyz * height;
}

float depth_at(float height) {
    const vec2 clip = depths.xy + depths.zw * height;
    return clip.x / clip.y;
}

Surface surface_found(Found found) {
    Surface surface = plain_surface(found.color * paint.rgb, unit_or_zero(found.normal * normal_turn));
    const vec3 factors = factors_of(found.texel);
    surface.metallic = factors.x;
    surface.roughness = factors.y;
    surface.occlusion = factors.z;
    surface.emission = found.emission;
    return surface;
}
