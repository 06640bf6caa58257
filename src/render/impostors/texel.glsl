// What an impostor keeps of a surface, in two words, so that a pixel gets all of it with one read.
//
// The first has the root of the colour (3 x 8 bits), roughness (5) and metallic (3). The second has the height (9), the
// normal on an octahedron (2 x 8), occlusion (4), and three flags. It is zero only where nothing is near.
// The atlas of a model that glows is twice as wide, and has the emission in its right half.

const uint height_bits = 0x1FF;
const uint texel_glows = 1U << 29;
const uint texel_unlit = 1U << 30;
const uint texel_covered = 1U << 31;

uint in_bits(float share, int first, int count) {
    return uint(clamp(share, 0, 1) * ((1 << count) - 1) + 0.5) << first;
}

float from_bits(uint word, int first, int count) {
    return float(int(word >> first) & ((1 << count) - 1)) * (1.0 / ((1 << count) - 1));
}

/// Takes the lower half of an octahedron to the corners of a square, and back.
vec2 folded(vec2 place, float z) {
    return z < 0 ? (1 - abs(place.yx)) * mix(vec2(1), vec2(-1), lessThan(place, vec2(0))) : place;
}

/// From -1 to 1.
float height_of(uvec2 texel) {
    return from_bits(texel.y, 0, 9) * 2 - 1;
}

#ifdef BAKE
uvec2 texel_of(Surface surface, float height, bool unlit) {
    const vec3 root = sqrt(max(surface.color, 0));
    const vec3 normal = surface.normal / max(dot(abs(surface.normal), vec3(1)), 1e-9);
    const vec2 place = folded(normal.xy, normal.z) / 2 + 0.5;
    return uvec2(in_bits(root.r, 0, 8) | in_bits(root.g, 8, 8) | in_bits(root.b, 16, 8) |
                     in_bits(surface.roughness, 24, 5) | in_bits(surface.metallic, 29, 3),
                 max(in_bits(height / 2 + 0.5, 0, 9), 1) | in_bits(place.x, 9, 8) | in_bits(place.y, 17, 8) |
                     in_bits(surface.occlusion, 25, 4) | (surface.emission != vec3(0) ? texel_glows : 0) |
                     (unlit ? texel_unlit : 0) | texel_covered);
}
#endif

vec3 color_of(uvec2 texel) {
    const vec3 root = vec3(from_bits(texel.x, 0, 8), from_bits(texel.x, 8, 8), from_bits(texel.x, 16, 8));
    return root * root;
}

/// Of no particular length.
vec3 normal_of(uvec2 texel) {
    const vec2 place = vec2(from_bits(texel.y, 9, 8), from_bits(texel.y, 17, 8)) * 2 - 1;
    const float z = 1 - abs(place.x) - abs(place.y);
    return vec3(folded(place, z), z);
}

/// Metallic, roughness and occlusion.
vec3 factors_of(uvec2 texel) {
    return vec3(from_bits(texel.x, 29, 3), from_bits(texel.x, 24, 5), from_bits(texel.y, 25, 4));
}
