// Reads the sun's cascades.

PASS_TEXTURE(shadow_slot) sampler2DArrayShadow sun_shadow_maps;

/// The cascade for a view depth, and what takes the sun's axes to its map.
float cascade_at(float depth, out vec4 fit) {
    fit = frame.shadow.cascades[0];
    float cascade = 0;
    UNROLLED for (uint next = 1; next < max_cascades; ++next) {
        const bool beyond = depth > frame.shadow.ends[next - 1];
        fit = mix(fit, frame.shadow.cascades[next], bvec4(beyond));
        cascade += float(beyond);
    }
    return cascade;
}

/// The share of the sun's light that reaches a surface.
float sunlight_reaching(vec3 position, vec3 normal) {
    const float depth = dot(position, frame.forward);
    if (shadow_taps == 0 || depth >= frame.shadow.distance || !receives_shadow()) return 1;

    vec4 fit;
    const float cascade = cascade_at(depth, fit);
    const vec3 lifted = position * fit.w + normal * (shadow_lift_texels * frame.shadow.texel);
    const vec3 place = along(frame.shadow.axes, lifted) + fit.xyz;
    const float lit = filtered_shadow(sun_shadow_maps, place, cascade, frame.shadow.texel, shadow_taps);
    return mix(1, lit, min((frame.shadow.distance - depth) * frame.shadow.fade_slope, 1));
}
