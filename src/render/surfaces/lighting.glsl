// The light that leaves a surface. Everything that is lit goes through here.
#include "render/shadows/filter.glsl"
#include "render/shadows/sun_shadow.glsl"
#include "render/surfaces/ggx.glsl"

PASS_TEXTURE(reflection_slot) samplerCube reflection_map;
PASS_TEXTURE(irradiance_slot) samplerCube irradiance_map;
PASS_TEXTURE(brdf_slot) sampler2D brdf_table;

float largest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

/// The BRDF times the cosine, for a light in front of the surface. As glTF has it, a surface is a mix of a metal and
/// of a dielectric whose diffuse base gets what its coat does not reflect.
vec3 response(Surface surface, vec3 toward_light, vec3 toward_eye) {
    const vec3 halfway = unit_or_zero(toward_light + toward_eye);
    const float normal_dot_light = dot(surface.normal, toward_light);
    const float normal_dot_half = clamp(dot(surface.normal, halfway), 0, 1);
    if (has(shades_blinn_phong)) {
        const float highlight = pow(max(normal_dot_half, 1e-6), surface.specular);
        return (surface.color * normal_dot_light + surface.reflectance * highlight) / pi;
    }

    const float roughness = clamp(surface.roughness, least_roughness, 1);
    const float alpha = roughness * roughness;
    const float lobe = ggx_distribution(alpha, normal_dot_half) *
                       ggx_visibility(alpha, normal_dot_light, abs(dot(surface.normal, toward_eye)));
    const float rise = fresnel_rise(dot(toward_eye, halfway));
    const vec3 coat = surface.specular * mix(surface.reflectance, vec3(1), rise);
    const vec3 dielectric = surface.color * ((1 - largest(coat)) / pi) + coat * lobe;
    return mix(dielectric, mix(surface.color, vec3(1), rise) * lobe, surface.metallic) * normal_dot_light;
}

/// The share of even surrounding light that a lobe reflects. One bounce loses energy on a rough surface, and the last
/// factor gives it back.
vec3 lobe_albedo(vec3 head_on, vec2 table) {
    return (head_on * table.x + table.y) * (1 + head_on * (1 / (table.x + table.y) - 1));
}

vec3 environment_light(Surface surface, vec3 toward_eye) {
    const vec3 diffuse =
        surface.color * textureLod(irradiance_map, along(frame.environment_axes, surface.normal), 0).rgb;
    if (has(shades_blinn_phong)) return diffuse;

    const vec3 reflected = along(frame.environment_axes, reflect(-toward_eye, surface.normal));
    const vec3 radiance = textureLod(reflection_map, reflected, surface.roughness * (reflection_levels - 1)).rgb;
    const vec2 table = textureLod(brdf_table, vec2(abs(dot(surface.normal, toward_eye)), surface.roughness), 0).xy;
    const vec3 coat = surface.specular * lobe_albedo(surface.reflectance, table);
    return mix(diffuse * (1 - largest(coat)) + radiance * coat, radiance * lobe_albedo(surface.color, table),
               surface.metallic);
}

#include "render/lights/local_lights.glsl"

/// `shape_normal` is the one before any normal map.
vec3 light_leaving(Surface surface, vec3 position, vec3 shape_normal, vec3 toward_eye) {
    vec3 fill = frame.ambient + surface.baked_light;
    vec3 light = has_local_lights ? local_light(surface, position, shape_normal, toward_eye, fill) : vec3(0);
    if (has_sun && dot(surface.normal, frame.toward_sun) > 0 && (instance_layers() & frame.sun_layers) != 0) {
        light += response(surface, frame.toward_sun, toward_eye) * frame.sun_light *
                 sunlight_reaching(position, shape_normal);
    }
    vec3 indirect = (unusual_lights ? max(fill, 0) : fill) * surface.color * (1 - surface.metallic);
    if (environment_lit) indirect += environment_light(surface, toward_eye) * frame.environment_intensity;
    light += indirect * surface.occlusion;
    // A light that subtracts can take away all other light, but not what the surface gives off.
    return (has_local_lights ? max(light, 0) : light) + surface.emission;
}
