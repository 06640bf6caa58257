// Reads an environment as it was given: a cube map with CUBE, else an equirectangular panorama.

#ifdef CUBE
PASS_TEXTURE(background_slot) samplerCube source_image;
#else
PASS_TEXTURE(background_slot) sampler2D source_image;
#endif

vec3 source_light(vec3 direction, float level) {
#ifdef CUBE
    const vec3 place = direction;
#else
    const vec2 place =
        vec2(0.5 + atan(direction.z, direction.x + 1e-20) / (2 * pi), atan(length(direction.xz), direction.y) / pi);
#endif
    return max(textureLod(source_image, place, level).rgb, 0);
}
