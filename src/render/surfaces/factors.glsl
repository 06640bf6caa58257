// One word for all of a plain surface but its colour and its normal.

const uint metallic_steps = 0x3FF, shade_steps = 0xF, roughness_steps = 0x7FFF;
const uint shade_shift = 10, roughness_shift = 16;
const uint factors_unlit = 1U << 14, factors_present = 1U << 15, factors_unshadowed = 1U << 31;

uint factors_word(float metallic, float roughness, float occlusion) {
    return whole_part(metallic * metallic_steps + 0.5) |
           whole_part((1 - occlusion) * shade_steps + 0.5) << shade_shift |
           whole_part(roughness * roughness_steps + 0.5) << roughness_shift | factors_present;
}

/// Metallic, roughness and occlusion.
vec3 factors_in(uint word) {
    const ivec3 steps = ivec3(metallic_steps, roughness_steps, shade_steps);
    const vec3 shares = vec3(ivec3(word, word >> roughness_shift, word >> shade_shift) & steps) * (1 / vec3(steps));
    return vec3(shares.xy, 1 - shares.z);
}
