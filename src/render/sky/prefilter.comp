// Blurs an environment by a lobe, into one level of a cube map. Each sample reads the mip level that matches the
// solid angle that it stands for, so that a few hundred give no speckles even around a sun.
#include "render/sky/filtering.h"
#include "render/uniforms.h"
// These need the constants above.
#include "render/sky/source.glsl"
#include "render/surfaces/ggx.glsl"

layout(local_size_x = filter_tile, local_size_y = filter_tile) in;
layout(set = pass_set, binding = storage_image_binding, rgba16f) uniform writeonly image2DArray faces;

layout(push_constant) uniform Push {
    FilterStep task;
};

vec3 face_direction(uint face, vec2 place) {
    const float side = face % 2 == 0 ? 1 : -1;
    if (face / 2 == 0) return vec3(side, -place.y, -side * place.x);
    if (face / 2 == 1) return vec3(place.x, side, side * place.y);
    return vec3(side * place.x, -place.y, side);
}

float level_spanning(float angle) {
    return log2(angle / task.source_texel_angle);
}

vec3 blurred(vec3 normal, float texel_angle) {
    const vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    const mat3 around = mat3(across, cross(normal, across), normal);
    const bool diffuse = task.roughness < 0;
    const float alpha = task.roughness * task.roughness;
    vec4 sum = vec4(0);
    for (uint index = 0; index < task.sample_count; ++index) {
        // At an alpha of 1 the half vectors themselves are spread by the cosine.
        const vec3 halfway = ggx_half_vector(diffuse ? 1 : alpha, index, task.sample_count);
        const vec3 toward = diffuse ? halfway : reflect(vec3(0, 0, -1), halfway);
        const float density =
            diffuse ? toward.z / pi : quotient(ggx_distribution(alpha * alpha, vec2(halfway.z * halfway.z, 1))) / 4;
        const float angle = max(1.5 * inversesqrt(task.sample_count * density), texel_angle);
        if (toward.z > 0)
            sum += vec4(source_light(around * toward, level_spanning(angle)), 1) * (diffuse ? 1 : toward.z);
    }
    return sum.rgb / sum.a;
}

void main() {
    const float side = imageSize(faces).x;
    if (max(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y) >= side) return;
    const vec2 place = (vec2(gl_GlobalInvocationID.xy) + 0.5) / side * 2 - 1;
    const vec3 normal = normalize(face_direction(gl_GlobalInvocationID.z, place));
    const float texel_angle = pi / 2 / side;
    const vec3 light =
        task.roughness == 0 ? source_light(normal, level_spanning(texel_angle)) : blurred(normal, texel_angle / 2);
    imageStore(faces, ivec3(gl_GlobalInvocationID), vec4(min(light, largest_half), 1));
}
