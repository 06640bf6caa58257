// Integrates the specular lobe over even light, by the cosine towards the eye and by roughness. The result is a factor
// for the head-on reflectance, and a term to add.
#include "render/sky/filtering.h"
// Needs the constants above.
#include "render/surfaces/ggx.glsl"

layout(local_size_x = filter_tile, local_size_y = filter_tile) in;
layout(set = pass_set, binding = storage_image_binding, rgba16f) uniform writeonly image2DArray table;

const uint sample_count = 512;

void main() {
    const vec2 place = (vec2(gl_GlobalInvocationID.xy) + 0.5) / imageSize(table).xy;
    const vec3 toward_eye = vec3(sqrt(1 - place.x * place.x), 0, place.x);
    const float alpha = place.y * place.y;
    vec2 sum = vec2(0);
    for (uint index = 0; index < sample_count; ++index) {
        const vec3 halfway = ggx_half_vector(alpha, index, sample_count);
        const float normal_dot_light = max(reflect(-toward_eye, halfway).z, 0);
        const float eye_dot_half = dot(toward_eye, halfway);
        const float weight = quotient(ggx_visibility(alpha * alpha, normal_dot_light, toward_eye.z,
                                                     ggx_masking(alpha * alpha, toward_eye.z))) *
                             normal_dot_light * 4 * eye_dot_half / halfway.z;
        sum += weight * vec2(1 - fresnel_rise(eye_dot_half), fresnel_rise(eye_dot_half));
    }
    imageStore(table, ivec3(gl_GlobalInvocationID), vec4(sum / sample_count, 0, 1));
}
