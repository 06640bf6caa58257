// Between linear values and those that a display takes.

vec3 from_srgb(vec3 shown) {
    return mix(pow((shown + 0.055) / 1.055, vec3(2.4)), shown / 12.92, lessThan(shown, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
    return mix(pow(linear, vec3(1 / 2.4)) * 1.055 - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

/// Within a tenth of a step of 255, for values up to 1. A CPU driver takes roots much faster than powers.
vec3 to_srgb_quickly(vec3 linear) {
    const vec3 root = sqrt(linear);
    const vec3 curve = 0.83368821 * root + 0.29817509 * sqrt(root) - (0.05530526 * linear + 0.07692039);
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}
