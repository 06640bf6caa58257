// Reads the sun's cascades.

PASS_TEXTURE(shadow_slot) sampler2DArrayShadow sun_shadow_maps;

/// A surface is lifted this far along its normal, which covers the filter's width and a simplified caster's error.
const float shadow_lift_texels = 1.75;

float shadow_tap(vec3 place, float cascade, vec2 texels) {
    const vec2 uv = place.xy + texels * frame.shadow.texel;
    return textureGrad(sun_shadow_maps, vec4(uv, cascade, place.z), vec2(0), vec2(0));
}

/// The share of the sun's light that reaches a surface.
float sunlight_reaching(vec3 position, vec3 normal) {
    const float depth = dot(position, frame.forward);
    if (shadow_taps == 0 || depth >= frame.shadow.distance) return 1;

    vec4 fit = frame.shadow.cascades[0];
    float cascade = 0;
    UNROLLED for (uint next = 1; next < max_cascades; ++next) {
        const bool beyond = depth > frame.shadow.ends[next - 1];
        fit = mix(fit, frame.shadow.cascades[next], bvec4(beyond));
        cascade += float(beyond);
    }
    const vec3 lifted = position * fit.w + normal * (shadow_lift_texels * frame.shadow.texel);
    const vec3 place = along(frame.shadow.axes, lifted) + fit.xyz;

    float lit;
    if (shadow_taps == 2) {
        lit = (shadow_tap(place, cascade, vec2(0.35)) + shadow_tap(place, cascade, vec2(-0.35))) / 2;
    } else {
        lit = (shadow_tap(place, cascade, vec2(0.5)) + shadow_tap(place, cascade, vec2(-0.5)) +
               shadow_tap(place, cascade, vec2(0.5, -0.5)) + shadow_tap(place, cascade, vec2(-0.5, 0.5))) /
              4;
    }
    return mix(1, lit, min((frame.shadow.distance - depth) * frame.shadow.fade_slope, 1));
}
