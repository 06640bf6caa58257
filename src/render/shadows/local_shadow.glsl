// Reads the shadow maps of point and spot lights.

PASS_TEXTURE(local_shadow_slot) sampler2DArrayShadow local_shadow_maps;

/// The share of a light that reaches a surface at `offset` from it. `shadow.light` is its record here, which only a
/// spot light needs.
float local_light_reaching(LightShadow shadow, vec3 offset, vec3 normal, const bool may_be_spot) {
    const float zoom = shadow.zoom;
    const vec3 sizes = abs(offset);
    // A texel is as large as this at the surface, or nearly.
    const float texel = 2 * frame.lights.shadow_texel * length(offset) / zoom;
    offset += normal * (texel * (local_shadow_taps > 1 ? shadow_lift_texels : shadow_lift_texels - 0.5));

    vec3 forward;
    uint layer = shadow.first_layer;
    if (!may_be_spot || zoom < 1) {
        const uint axis = sizes.x >= max(sizes.y, sizes.z) ? 0 : sizes.y >= sizes.z ? 1 : 2;
        forward = vec3(equal(uvec3(0, 1, 2), uvec3(axis)));
        const bool backward = dot(forward, offset) < 0;
        forward = backward ? -forward : forward;
        layer += 2 * axis + uint(backward);
    } else {
        forward = LightRecords(frame.lights.records).at[shadow.light].look.direction;
    }
    const vec3 seen = offset * map_axes(forward);
    const vec3 place = vec3(seen.xy * (zoom / 2), frame.lights.shadow_near) / seen.z + vec3(0.5, 0.5, 0);
    return mix(1, filtered_shadow(local_shadow_maps, place, layer, frame.lights.shadow_texel, local_shadow_taps),
               shadow.strength);
}
