// A plain surface as deferred lighting keeps it: three words for its colour and its normal, and one for its factors.
// Halves would do, but a CPU driver takes fifty instructions to make one.

uvec4 texel_for(vec3 color, vec3 normal, uint factors) {
    // The exponent and eight digits, rounded.
    const uvec3 colors = floatBitsToUint(abs(color)) + 0x4000 << 1;
    // From 2 to 4, a float's digits are in even steps.
    const uvec3 normals = floatBitsToUint(clamp(normal, -1, 1) * 0.5 + 3) >> 7;
    return uvec4(colors & 0xFFFF0000 | normals & 0xFFFF, factors);
}

vec3 color_in(uvec4 texel) {
    return uintBitsToFloat((texel.xyz & 0xFFFF0000) >> 1);
}

vec3 normal_in(uvec4 texel) {
    return unit_or_zero(vec3(ivec3(texel.xyz & 0xFFFF) - 0x8000));
}
