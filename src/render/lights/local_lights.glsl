// Adds up the lights of a pixel's cluster.
#include "render/shadows/local_shadow.glsl"

uint slice_of(vec3 position) {
    return slice_at(frame.lights.slicing, dot(position, frame.forward));
}

/// Where the cluster's list starts, and how long it is.
uvec2 lights_around(vec3 position) {
    const uvec2 tile = uvec2(gl_FragCoord.xy) / cluster_pixels;
    return ClusterLists(frame.lights.clusters).at[cluster_index(frame.lights.slicing, tile, slice_of(position))];
}

/// `fill` is the light that comes from no direction. Ambient lights add to it, and shadow-only ones take from it.
vec3 local_light(Reflector surface, vec3 position, vec3 shape_normal, inout vec3 fill) {
    const uvec2 list = lights_around(position);
    vec3 sum = vec3(0);
    for (uint entry = 0; entry < list.y; ++entry) {
        const uint index = list.x == every_light ? entry : Words(frame.lights.indices).at[list.x + entry];
#define LIGHT LightRecords(frame.lights.records).at[index]
        const vec3 offset = LIGHT.position - position;
        const float distance_squared = dot(offset, offset);
        const float share_squared = max(distance_squared * LIGHT.inverse_range_squared, 1e-10);
        const float facing = dot(surface.normal, offset);
        if (share_squared >= 1 || (!unusual_lights && facing <= 0)) continue;

        const float nearness = inversesqrt(max(distance_squared, 1e-30));
        const vec3 toward_light = offset * nearness;
        const uint flags = unusual_lights ? LIGHT.look.flags : 0;
        if (facing <= 0 && (flags & light_is_ambient) == 0) continue;
        float strength = 1 - share_squared * share_squared;
        float divisor = share_squared;
        if (flags != 0) {
            if ((flags & light_has_layers) != 0 && (LIGHT.layers & instance_layers()) == 0) continue;
            if ((flags & light_has_falloff) != 0)
                divisor = dot(LIGHT.look.falloff, vec3(1, sqrt(share_squared), share_squared));
            if ((flags & light_is_spot) != 0) {
                const float within = clamp(
                    LIGHT.look.cone_offset - dot(LIGHT.look.direction, toward_light) * LIGHT.look.cone_scale, 0, 1);
                strength *= within * within;
            }
            float lit = 1;
            if (local_shadow_taps > 0 && (flags & light_has_shadow) != 0 && strength > 0 && receives_shadow()) {
                lit = local_light_reaching(index, -offset, shape_normal);
            }
            if ((flags & (light_is_ambient | light_only_shadows)) != 0) {
                const float cosine = (flags & light_is_ambient) != 0 ? 1 : facing * nearness;
                fill += LIGHT.look.color *
                        (strength / divisor * cosine / pi * ((flags & light_only_shadows) != 0 ? lit - 1 : lit));
                continue;
            }
            strength *= lit;
        }
        sum += response(surface, toward_light, facing * nearness) * LIGHT.look.color * (strength / divisor);
#undef LIGHT
    }
    return sum;
}
