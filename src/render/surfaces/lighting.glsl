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

/// All that a surface's response has in common for every light. As glTF has it, a surface is a mix of a metal and of a
/// dielectric whose diffuse base gets what its coat does not reflect.
struct Reflector {
    vec3 normal;
    vec3 toward_eye;
    vec3 diffuse;
    vec3 head_on;         ///< What the lobe reflects. For Blinn-Phong, the colour of the highlight.
    vec3 rise;            ///< What it adds to that at a grazing angle.
    vec2 diffuse_left;    ///< The share that the coat lets through head-on, and its fall at a grazing angle.
    float alpha_squared;  ///< For Blinn-Phong, the shininess.
    float normal_dot_eye;
    float eye_masking;
};

Reflector reflector_of(Surface surface, vec3 toward_eye) {
    const float roughness = clamp(surface.roughness, least_roughness, 1);
    const float coat = largest(surface.reflectance);
    Reflector it;
    it.normal = surface.normal;
    it.toward_eye = toward_eye;
    it.diffuse = surface.color * ((1 - surface.metallic) * (1 / pi));
    it.head_on = mix(surface.reflectance * surface.specular, surface.color, surface.metallic);
    it.rise = mix(surface.specular, 1, surface.metallic) - it.head_on;
    it.diffuse_left = vec2(1 - surface.specular * coat, surface.specular * (1 - coat));
    it.alpha_squared = roughness * roughness * roughness * roughness;
    it.normal_dot_eye = dot(surface.normal, toward_eye);
    it.eye_masking = ggx_masking(it.alpha_squared, it.normal_dot_eye);
    if (has(shades_blinn_phong)) {
        it.head_on = surface.reflectance / pi;
        it.alpha_squared = surface.specular;
    }
    return it;
}

/// The BRDF times the cosine, for a light in front of the surface.
vec3 response(Reflector it, vec3 toward_light, float normal_dot_light) {
    // The half vector itself is never needed, only its cosines.
    const float eye_dot_half_squared = max(dot(toward_light, it.toward_eye) * 0.5 + 0.5, 1e-7);
    const float sum = max(normal_dot_light + it.normal_dot_eye, 0);
    const vec2 normal_dot_half_squared = vec2(min(sum * sum * 0.25, eye_dot_half_squared), eye_dot_half_squared);
    if (has(shades_blinn_phong)) {
        return it.diffuse * normal_dot_light +
               it.head_on * pow(max(quotient(normal_dot_half_squared), 1e-12), it.alpha_squared / 2);
    }
    const float lobe =
        quotient(ggx_distribution(it.alpha_squared, normal_dot_half_squared) *
                 ggx_visibility(it.alpha_squared, normal_dot_light, abs(it.normal_dot_eye), it.eye_masking));
    const float rise = fresnel_rise(sqrt(eye_dot_half_squared));
    return it.diffuse * ((it.diffuse_left.x - it.diffuse_left.y * rise) * normal_dot_light) +
           (it.head_on + it.rise * rise) * (lobe * normal_dot_light);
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
    const bool own_ambient = room_has(room_has_ambient);
    vec3 fill = (own_ambient ? ROOM(room).ambient : frame.ambient) + surface.baked_light;
    vec3 light =
        has_local_lights ? local_light(reflector_of(surface, toward_eye), position, shape_normal, fill) : vec3(0);
    const float normal_dot_sun = dot(surface.normal, frame.toward_sun);
    if (has_sun && normal_dot_sun > 0 && (instance_layers() & frame.sun_layers) != 0) {
        light += response(reflector_of(surface, toward_eye), frame.toward_sun, normal_dot_sun) * frame.sun_light *
                 sunlight_reaching(position, shape_normal);
    }
    vec3 indirect = (unusual_lights ? max(fill, 0) : fill) * surface.color * (1 - surface.metallic);
    if (environment_lit && !own_ambient)
        indirect += environment_light(surface, toward_eye) * frame.environment_intensity;
    light += indirect * surface.occlusion;
    // A light that subtracts can take away all other light, but not what the surface gives off.
    return (has_local_lights ? max(light, 0) : light) + surface.emission;
}
