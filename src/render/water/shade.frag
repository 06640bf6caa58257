// The colour of water: what lies under it, dimmed by its depth, and what it mirrors.
#include "render/post/target.glsl"
#include "render/post/tone_map.h"
#include "render/uniforms.h"
#include "render/water/rules.h"

bool receives_shadow() {
    return true;
}

// These need the constants above.
#include "render/shadows/filter.glsl"
#include "render/shadows/sun_shadow.glsl"
#include "render/sky/backdrop.glsl"
#include "render/surfaces/ggx.glsl"

layout(push_constant) uniform Push {
    WaterBody water;
    layout(offset = 80) vec4 ray_terms[3];
};

PASS_TEXTURE(ripple_slot) sampler2D ripples;
PASS_TEXTURE(mirror_slot) sampler2D mirror;
PASS_TEXTURE(behind_slot) TARGET behind;
PASS_TEXTURE(behind_depth_slot) TARGET behind_depth;

layout(location = 0) out vec4 out_color;

/// Water takes red first.
const vec3 absorption = vec3(2.4, 1, 0.9);

float view_depth(float stored) {
    return (frame.depth_terms.x + frame.depth_terms.y * stored) / (frame.depth_terms.z + frame.depth_terms.w * stored);
}

/// The stored depth of a pixel's farthest sample, and its number. Nearer ones may be of things in front.
vec2 farthest_sample(ivec2 pixel) {
    vec2 farthest = vec2(texelFetch(behind_depth, pixel, 0).x, 0);
    UNROLLED for (int index = 1; index < target_samples; ++index) {
        const float depth = texelFetch(behind_depth, pixel, index).x;
        if (depth < farthest.x) farthest = vec2(depth, index);
    }
    return farthest;
}

vec2 slope_at(vec2 place, vec4 gradients) {
    vec2 slope = vec2(0);
    UNROLLED for (uint read = 0; read < ripple_reads; ++read) {
        const mat2 axes = ripple_axes(read);
        const vec2 rise =
            textureGrad(ripples, axes * place + water.phases[read], axes * gradients.xy, axes * gradients.zw).xy;
        slope += (rise * 2 - 1) * axes / length(axes[0]);
    }
    return slope * water.slope;
}

vec3 glint(vec3 normal, vec3 toward_eye, float roughness) {
    const float alpha_squared = roughness * roughness;
    const vec3 halfway = unit_or_zero(toward_eye + frame.toward_sun);
    const float facing = max(dot(normal, frame.toward_sun), 0), seen = abs(dot(normal, toward_eye));
    const float aligned = clamp(dot(normal, halfway), 0, 1);
    const vec2 lobe = ggx_distribution(alpha_squared, vec2(aligned * aligned, 1)) *
                      ggx_visibility(alpha_squared, facing, seen, ggx_masking(alpha_squared, seen));
    return frame.sun_light * (quotient(lobe) * facing * mix(0.02, 1, fresnel_rise(dot(toward_eye, halfway))));
}

void main() {
    // A huge triangle interpolates badly, so the place comes from the pixel's own ray.
    const vec3 pixel = vec3(gl_FragCoord.xy, 1);
    const vec3 along_ray = pixel * mat3(ray_terms[0].xyz, ray_terms[1].xyz, ray_terms[2].xyz);
    const float rise = dot(water.corner, frame.air.vertical);
    const vec3 position = ground_axes() * vec3(along_ray.x / along_ray.z, rise, along_ray.y / along_ray.z);
    const vec2 place = along_ray.xy / along_ray.z * water.repeats;
    const vec4 gradients = vec4(dFdx(place), dFdy(place));
    const vec3 depth_plane = vec3(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z), gl_FragCoord.z);
    ivec2 source = whole_part(gl_FragCoord.xy);
    vec2 bed = farthest_sample(source);
    if (bed.x > depth_plane.z + (samples > 1 ? abs(depth_plane.x) + abs(depth_plane.y) : 0)) {
        out_color = vec4(0);
        return;
    }

    const vec3 toward_eye = unit_or_zero(frame.toward_eye.xyz - position * frame.toward_eye.w);
    const float steepness = dot(toward_eye, frame.air.vertical);
    const float own_depth = view_depth(depth_plane.z);
    const float stretch = 1 / max(-dot(toward_eye, frame.forward), 1e-3);
    const float shallows = clamp((view_depth(bed.x) - own_depth) * stretch * abs(steepness) / water.clarity * 14, 0, 1);
    const vec2 slope = slope_at(place, gradients);
    const vec3 tilt = ground_axes() * vec3(slope.x, 0, slope.y);
    const vec2 shift = vec2(dot(tilt, frame.right), dot(tilt, unit_or_zero(cross(frame.air.vertical, frame.right))));

    // What lies in front of the surface must not show in it.
    const vec2 size = vec2(ray_terms[0].w, ray_terms[1].w);
    const vec2 offset = shift * shallows * min(0.06 / max(length(gradients.xy), 1e-6), size.y * 0.15);
    const ivec2 moved = ivec2(clamp(gl_FragCoord.xy + offset, vec2(0), size - 1));
    const vec2 moved_bed = farthest_sample(moved);
    const float surface_there = dot(depth_plane, vec3(moved - source, 1));
    if (moved_bed.x < min(surface_there, depth_plane.z)) {
        source = moved;
        bed = moved_bed;
    }
    const vec3 through = texelFetch(behind, source, int(bed.y)).rgb;
    const float fog = fog_before(position, -dot(position, toward_eye));
    const vec3 normal = normalize(frame.air.vertical - tilt * sign(steepness));
    const float facing = abs(dot(normal, toward_eye));

    if (steepness < 0) {
        // From below, all but a window overhead mirrors the deep. What shows through it has its fog already.
        const vec3 deep =
            exposed(frame.fog_color * (1 + 3 * dot(shift, vec2(1)) * (1 - fog)), frame.exposure, tone_curve);
        out_color =
            vec4(mix(deep, through, frame.air.ceiling < 1e29 ? mix(0.1, 1, smoothstep(0.5, 0.75, facing)) : 1), 1);
        return;
    }

    const float sunlight = has_sun ? sunlight_reaching(position, frame.air.vertical) : 0;
    vec3 daylight =
        frame.ambient + frame.sun_light * (max(dot(frame.toward_sun, normal), 0) / pi * mix(0.5, 1, sunlight));
    if (environment_lit)
        daylight += textureLod(surroundings, vec3(0, 1, 0), reflection_levels - 1).rgb * frame.environment_intensity;
    const vec3 body = mix(water.color * daylight, frame.fog_color, fog) * frame.exposure;
    // The light goes down to the bed, and comes back along the ray.
    const float path = max(view_depth(bed.x) - own_depth, 0) * stretch * (min(2.5 * steepness, 1) + steepness) / 2;
    const vec3 under = mix(body, tone_curve == neutral_curve ? before_pbr_neutral(through) : through,
                           exp(-min(absorption * (path / water.clarity), 80)));

    vec3 reflected = reflect(-toward_eye, normal);
    reflected = normalize(reflected + frame.air.vertical * max(0.01 - dot(reflected, frame.air.vertical), 0) * 2);
    vec4 world = vec4(0);
    if (water.mirrored != 0) {
        // Past the far shore the mirror holds nothing, which would show as flecks of sky.
        const vec2 wobble = clamp(shift * vec2(0.08, 0.25) * shallows, -most_distortion, most_distortion) * size;
        const ivec2 there = ivec2(clamp(gl_FragCoord.xy + wobble * 1.3, vec2(0), size - 1));
        const bool wet = texelFetch(behind_depth, there, 0).x < dot(depth_plane, vec3(there - gl_FragCoord.xy, 1));
        const vec2 nearer = 1.5 * vec2(-dot(frame.air.vertical, frame.right), dot(frame.air.vertical, frame.up));
        world = textureLod(mirror, (gl_FragCoord.xy + wobble * (wet ? 1 : -0.2) + nearer) / size, 0);
    }
    vec3 above = world.rgb;
    if (world.a < 1)
        above += mix(backdrop_toward(reflected, false), frame.fog_color, fog) * frame.exposure * (1 - world.a);

    // Ripples that are too fine to see still spread the sun's image.
    const float roughness = 0.02 + water.slope * min(length(gradients) * 12, 0.9);
    const vec3 sparkle = glint(normal, toward_eye, roughness) * (sunlight * (1 - fog) * (1 - world.a) * frame.exposure);
    const float fresnel = mix(0.02, 1, fresnel_rise(facing));
    out_color = vec4(exposed(mix(under, above, fresnel * shallows) + sparkle * shallows, 1, tone_curve), 1);
}
