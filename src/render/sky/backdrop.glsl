// The light from far away along a ray: the sky, the environment or the background colour.
#include "render/sky/fog.glsl"
#include "render/sky/noise.glsl"

PASS_TEXTURE(reflection_slot) samplerCube surroundings;

/// On a roof of clouds that bends down to the horizon. The alpha is their cover.
vec4 clouds_toward(vec3 way, float nearness_to_sun) {
    const vec2 place = way.xz / (way.y + 0.12) * 1.4 + frame.air.cloud_drift;
    const float shape = smooth_noise(place) * 0.52 + smooth_noise(place.yx * 2 + 7.3) * 0.26;
    const float wisps = smooth_noise(place * 5 + shape * 1.5) * 0.13 + smooth_noise(place.yx * 11) * 0.06 +
                        smooth_noise(place * 25) * 0.03;
    const float thickness = shape + wisps - mix(0.78, 0.05, frame.air.overcast * (0.7 + 0.3 * frame.air.overcast));
    const vec3 lit = frame.air.cloud_light.rgb + frame.air.glow * nearness_to_sun;
    return vec4(mix(lit, frame.air.cloud_shade.rgb, smoothstep(0.02, 0.3 + 0.5 * frame.air.overcast, thickness)),
                smoothstep(0, 0.16, thickness) * smoothstep(0, 0.2, way.y) * min(frame.air.overcast * 20, 1));
}

vec3 stars_toward(vec3 way) {
    const vec2 place = way.xz / (1 + way.y) * 180 + 512;
    const uvec2 cell = uvec2(whole_part(place));
    const vec2 away = fract(place) - mix(vec2(0.3), vec2(0.7), vec2(cell_noise(cell + 1), cell_noise(cell.yx)));
    const float brightness = max(cell_noise(cell) - 0.96, 0) * 25;
    return vec3(0.9, 0.95, 1.1) * brightness * brightness * max(1 - dot(away, away) * 22, 0) * way.y;
}

/// A mirror has a highlight of its own, and so goes without the sun's disc.
vec3 sky_toward(vec3 direction, bool with_discs) {
    vec3 way = direction * ground_axes();
    const float above = step(0, way.y);
    way.y = max(way.y, 0);
    const float cosine = dot(direction, frame.air.toward_sun);
    const float halo = 0.02 / (1.02 - cosine);
    const float low = (1 - way.y) * (1 - way.y);
    // It meets the horizon in one colour all round, which is also the fog's.
    const float lift = smoothstep(0, 0.06, way.y);
    vec3 light =
        mix(frame.air.zenith, frame.air.horizon, low * low) + frame.air.glow * (halo + sqrt(halo) * low * 0.6) * lift;
    if (with_discs) {
        light += (frame.air.glow + 0.2) * 60 * smoothstep(0.99982, 0.9999, cosine) * above *
                 (1 - smoothstep(0.6, 0.9, frame.air.overcast));
        if (frame.air.night > 0) {
            const float moon = smoothstep(0.99976, 0.9998, -cosine) * 1.4 + 0.0006 / (1.004 + cosine);
            light += (stars_toward(way) + vec3(0.9, 0.95, 1) * moon * lift) * frame.air.night;
        }
    }
    if (frame.air.overcast == 0) return light;
    const vec4 clouds = clouds_toward(way, halo);
    return mix(light, clouds.rgb, clouds.a);
}

/// `direction` has unit length.
vec3 backdrop_toward(vec3 direction, bool with_discs) {
    vec3 light = frame.air.horizon;
    if (frame.air.backdrop == sky_backdrop) light = sky_toward(direction, with_discs);
    if (frame.air.backdrop == environment_backdrop)
        light = textureLod(surroundings, along(frame.environment_axes, direction), 0).rgb * frame.environment_intensity;
    if (frame.air.sky_height == 0) return light;
    const float distance = frame.air.sky_height / max(dot(direction, frame.air.vertical), 1e-3);
    return mix(light, frame.fog_color, fog_before(direction * distance, distance));
}
