// Between linear values and those that a display takes.

vec3 from_srgb(vec3 shown) {
    return mix(pow((shown + 0.055) / 1.055, vec3(2.4)), shown / 12.92, lessThan(shown, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
    return mix(pow(linear, vec3(1 / 2.4)) * 1.055 - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

/// Within a third of a step of 255, for values up to 1. A CPU driver takes roots much faster than powers.
vec3 to_srgb_quickly(vec3 linear) {
    const vec3 second = sqrt(linear), fourth = sqrt(second), eighth = sqrt(fourth);
    const vec3 curve = 0.662002687 * second + 0.684122060 * fourth - 0.323583601 * eighth - 0.0225411470 * linear;
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}
