// What lighting asks of a surface that one word describes. `plain` is as in varyings.glsl.
#include "render/surfaces/surface.glsl"

bool receives_shadow() {
    return (plain.y & factors_unshadowed) == 0;
}

uint instance_layers() {
    return plain.z;
}

uint level_of_detail() {
    return plain.w;
}

#ifndef FULL
bool has(uint feature) {
    return false;
}
#endif

Surface plain_surface(vec3 color, vec3 normal) {
    const vec3 factors = factors_in(plain.y);
    return Surface(color, normal, factors.x, factors.y, vec3(0.04), 1, factors.z, vec3(0), vec3(0));
}
