// The peer's GLSL. `States` puts the version and the macros that choose a variant in front of each.
#pragma once

namespace highvane::race {

inline constexpr const char* vertex_shader = R"(
uniform mat4 view_to_world;
in vec3 position, normal;
in vec2 uv;
in vec4 color, tangent;
out vec3 from_eye, world_normal, vertex_color;
out vec2 map_uv;
out vec4 world_tangent;

void main() {
    gl_Position = gl_ModelViewProjectionMatrix * vec4(position, 1);
#if !CASTER || MASK
    map_uv = uv;
#endif
#if !CASTER
    from_eye = mat3(view_to_world) * (gl_ModelViewMatrix * vec4(position, 1)).xyz;
    world_normal = mat3(view_to_world) * (gl_NormalMatrix * normal);
#if VERTEX_COLOR
    vertex_color = color.rgb;
#endif
#if NORMAL_MAP
    world_tangent = vec4(mat3(view_to_world) * (mat3(gl_ModelViewMatrix) * tangent.xyz), tangent.w);
#endif
#endif
}
)";

inline constexpr const char* fragment_shader = R"(
uniform sampler2D color_map, normal_map;
uniform vec3 base_color, surface;  // Of `surface`: metallic, roughness squared, alpha cutoff.
in vec2 map_uv;
#if CASTER

void main() {
#if MASK
    if (texture(color_map, map_uv).a < surface.z) discard;
#endif
}
#else
uniform sampler2DArrayShadow shadow_map;
uniform mat4 view_to_world, eye_to_sun;
uniform vec4 splits, cascades[4], texels, lights[2 * max(LIGHTS, 1)];
uniform vec3 ambient, to_sun, sun_color;
in vec3 from_eye, world_normal, vertex_color;
in vec4 world_tangent;
out vec4 result;
vec3 n, v, diffuse, f0;
float nv;

vec3 shade(vec3 l, float nl) {  // Lambert and GGX, times pi.
    vec3 h = normalize(l + v);
    float a = surface.y, nh = max(dot(n, h), 0.0), d = a / (nh * nh * (a * a - 1.0) + 1.0);
    float f = 1.0 - dot(v, h), f2 = f * f;
    return (diffuse + mix(f0, vec3(1), f2 * f2 * f) * (d * d * 0.5 / mix(2.0 * nl * nv, nl + nv, a))) * nl;
}

void main() {
    vec4 texel = texture(color_map, map_uv);
#if MASK
    if (texel.a < surface.z) discard;
#endif
    vec3 albedo = texel.rgb * base_color, outward = normalize(world_normal);
#if VERTEX_COLOR
    albedo *= vertex_color;
#endif
    n = outward;
#if NORMAL_MAP
    vec3 t = normalize(world_tangent.xyz);
    n = normalize(mat3(t, cross(n, t) * world_tangent.w, n) * (texture(normal_map, map_uv).xyz * 2.0 - 1.0));
#endif
#if TWO_SIDED
    if (!gl_FrontFacing) n = -n, outward = -outward;
#endif
    v = -normalize(from_eye), nv = max(dot(n, v), 1e-4);
    diffuse = albedo * (1.0 - surface.x), f0 = mix(vec3(0.04), albedo, surface.x);
    vec3 sum = albedo * ambient;
#if SUN
    float nl = dot(n, to_sun);
    if (nl > 0.0) {
        float lit = 1.0;
#if SHADOWS
        float depth = -dot(from_eye, view_to_world[2].xyz);
        if (depth < splits.w) {
            bvec3 past = greaterThan(vec3(depth), splits.xyz);
            vec4 fit = past.z ? cascades[3] : past.y ? cascades[2] : past.x ? cascades[1] : cascades[0];
            float offset = past.z ? texels.w : past.y ? texels.z : past.x ? texels.y : texels.x;
            vec3 s = (eye_to_sun * vec4(from_eye + outward * offset, 1)).xyz;
            lit = texture(shadow_map, vec4(s.xy * fit.xy + fit.zw, dot(vec3(past), vec3(1)), s.z));
        }
#endif
        sum += shade(to_sun, nl) * sun_color * lit;
    }
#endif
    vec3 world = from_eye + view_to_world[3].xyz;
#define LIGHT(i) { \
        vec3 l = lights[2 * i].xyz - world; \
        float d2 = dot(l, l), x = d2 * lights[2 * i].w, facing = dot(n, l); \
        if (x < 1.0 && facing > 0.0) { \
            float r = inversesqrt(d2); \
            sum += shade(l * r, facing * r) * lights[2 * i + 1].rgb * ((1.0 - x * x) * r * r); \
        } }
    EACH_LIGHT
    result = vec4(sum, 1);
}
#endif
)";

}  // namespace highvane::race
