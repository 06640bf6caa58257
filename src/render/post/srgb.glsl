// Between linear values and those that a display takes.

vec3 from_srgb(vec3 shown) {
    return mix(pow((shown + 0.055) / 1.055, vec3(2.4)), shown / 12.92, lessThan(shown, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
    return mix(pow(linear, vec3(1 / 2.4)) * 1.055 - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}
