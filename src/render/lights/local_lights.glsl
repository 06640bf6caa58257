// Adds up the lights of a pixel's cluster.
#include "render/shadows/local_shadow.glsl"

/// The records again. What every light needs is read this way, which takes a CPU driver a quarter of the fetches.
layout(set = pass_set, binding = texel_buffer_binding) uniform usamplerBuffer light_texels;

uint slice_of(vec3 position) {
    return slice_at(frame.lights.slicing, dot(position, frame.forward));
}

/// Where the cluster's list starts, and how long it is.
uvec2 lights_around(vec3 position) {
    const uvec2 tile = uvec2(whole_part(gl_FragCoord.xy)) / cluster_pixels;
    return ClusterLists(frame.lights.clusters).at[cluster_index(frame.lights.slicing, tile, slice_of(position))];
}

/// How a light reaches a pixel, before its cone, its own falloff and its shadow.
struct Arrival {
    vec3 offset;  ///< To the light.
    vec3 toward_light;
    float cosine;
    float share_squared;  ///< Of the distance, in ranges.
    vec3 color;           ///< Faded towards the end of the range.
};

/// For a light with any flag set.
vec3 unusual_light(uint index, uint flags, Arrival it, vec3 shape_normal, inout vec3 fill) {
#define LIGHT LightRecords(frame.lights.records).at[index]
    if ((flags & light_has_layers) != 0 && (LIGHT.layers & instance_layers()) == 0) return vec3(0);
    if (cells_use != cells_ignored && (flags & light_is_confined) != 0 && !room_is_in(flags >> zone_shift))
        return vec3(0);
    float strength = 1 / ((flags & light_has_falloff) != 0
                              ? dot(LIGHT.look.falloff, vec3(1, sqrt(it.share_squared), it.share_squared))
                              : it.share_squared);
    if ((flags & light_is_spot) != 0) {
        const float within =
            clamp(LIGHT.look.cone_offset - dot(LIGHT.look.direction, it.toward_light) * LIGHT.look.cone_scale, 0, 1);
        strength *= within * within;
    }
    float lit = 1;
    if (local_shadow_taps > 0 && (flags & light_has_shadow) != 0 && strength > 0 && receives_shadow()) {
        const LightShadow shadow = LightShadow(index, LIGHT.first_layer, LIGHT.shadow_strength, LIGHT.shadow_zoom);
        lit = local_light_reaching(shadow, -it.offset, shape_normal, true);
    }
#undef LIGHT
    if ((flags & (light_is_ambient | light_only_shadows)) == 0) return it.color * (strength * lit);

    const float cosine = (flags & light_is_ambient) != 0 ? 1 : it.cosine;
    fill += it.color * (strength * cosine / pi * ((flags & light_only_shadows) != 0 ? lit - 1 : lit));
    return vec3(0);
}

/// All but its direction and colour. `place` has the light's position, and one over its range squared.
/// `facing` is the cosine times the distance.
Arrival arrival_from(vec4 place, vec3 position, vec3 normal, out float facing) {
    Arrival it;
    it.offset = place.xyz - position;
    it.share_squared = max(dot(it.offset, it.offset) * place.w, 1e-10);
    facing = facing_of(normal, it.offset);
    return it;
}

void finish_arrival(inout Arrival it, float facing, vec3 color) {
    const float nearness = inversesqrt(max(dot(it.offset, it.offset), 1e-30));
    it.toward_light = it.offset * nearness;
    it.cosine = facing * nearness;
    it.color = color * (1 - it.share_squared * it.share_squared);
}

/// `fill` is the light that comes from no direction. Ambient lights add to it, and shadow-only ones take from it.
vec3 local_light(Reflector surface, vec3 position, vec3 shape_normal, inout vec3 fill) {
    vec3 sum = vec3(0);
    float facing;
    // Unrolled, each read has a fixed address, and a CPU driver makes it once for all lanes.
    if (frame.lights.near_count > 0) {
        UNROLLED for (uint index = 0; index < max_near_lights; ++index) {
            Arrival it = arrival_from(frame.lights.nearby[index].place, position, surface.normal, facing);
            if (it.share_squared < 1 && facing > 0) {
                finish_arrival(it, facing, frame.lights.nearby[index].color);
                const LightShadow shadow = frame.lights.nearby[index].shadow;
                if (local_shadow_taps > 0 && index < max_near_shadows && shadow.strength > 0 && receives_shadow())
                    it.color *= local_light_reaching(shadow, -it.offset, shape_normal, false);
                sum += response(surface, it.toward_light, it.cosine) * it.color * (1 / it.share_squared);
            }
        }
    }

    const uvec2 list = lights_around(position);
    const Address indices = frame.lights.indices;
    for (uint entry = 0; entry < list.y; ++entry) {
        const uint index = list.x == every_light ? entry : Words(indices).at[list.x + entry];
        const vec4 place = uintBitsToFloat(texelFetch(light_texels, int(index * texels_a_light)));
        Arrival it = arrival_from(place, position, surface.normal, facing);
        if (it.share_squared < 1 && (unusual_lights || facing > 0)) {
            const uvec4 look = texelFetch(light_texels, int(index * texels_a_light + 1));
            const uint flags = unusual_lights ? look.w : 0;
            finish_arrival(it, facing, uintBitsToFloat(look.xyz));
            vec3 light = it.color * (1 / it.share_squared);
            if (flags != 0 && (facing > 0 || (flags & light_is_ambient) != 0))
                light = unusual_light(index, flags, it, shape_normal, fill);
            if (!unusual_lights || facing > 0) sum += response(surface, it.toward_light, it.cosine) * light;
        }
    }
    return sum;
}
