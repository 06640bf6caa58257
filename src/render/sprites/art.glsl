// Sets a quad's corner up to show some art.
#include "render/surfaces/cycle.glsl"

#define VARYING out
#include "render/sprites/varyings.glsl"

uvec2 two_shorts(uint word) {
    return uvec2(word & 0xFFFFU, word >> 16);
}

float cell_count(ArtRow art) {
    return float(int(two_shorts(art.cells).x * two_shorts(art.cells).y));
}

/// The right and the up of the plane that a mode draws in.
mat2x3 plane_of(uint flags) {
    const uint mode = flags & mode_bits;
#ifdef IN_WORLD
    if (mode == billboard_mode) return mat2x3(frame.right, frame.up);
    const vec3 level = cross(frame.forward, frame.air.vertical);
    return mat2x3(dot(level, level) > 1e-8 ? normalize(level) : frame.right, frame.air.vertical);
#else
    return mat2x3(vec3(1, 0, 0), mode == screen_mode ? vec3(0, -1, 0) : frame.air.vertical);
#endif
}

/// `sides` are the quad's width and height in pixels. `on_grid` says that its edges lie between pixels.
void show_art(ArtRow art, uint cell, vec2 corner, vec2 sides, bool on_grid, vec4 color) {
    vec4 paint = vec4(color.rgb, 1) * color.a;
#ifdef IN_WORLD
    layers = art.layers;
#else
    if ((art.flags & art_adds) != 0) paint.a = 0;
#endif
    uvec2 low = two_shorts(art.corner), high = low + two_shorts(art.extent);
    if (art.cells != 0x10001U) {
        const uvec2 cells = two_shorts(art.cells), place = uvec2(cell % cells.x, cell / cells.x);
        high = low + (place + 1) * two_shorts(art.extent) / cells;
        low += place * two_shorts(art.extent) / cells;
    }
    ivec2 size = ivec2(two_shorts(art.image_size)), first = ivec2(low), end = ivec2(high);
    const vec2 texels = vec2(end - first);
    const vec2 share = mix(corner, 1 - corner, notEqual(uvec2(art.flags) & uvec2(art_flips_x, art_flips_y), uvec2(0)));
    uv = art.texture == no_texture ? corner * 2 - 1 : (vec2(first) + texels * share) / vec2(size);

    // One level serves until it is shrunk to 0.6, which bilinear filtering covers. A texel of the next averages two of
    // this one's, or three if its size is odd, and is left out if any of those lies outside.
    const vec2 shrinking = texels / max(sides, 1e-6);
    const int wanted =
        min(int(log2(max(max(shrinking.x, shrinking.y), 1)) + 0.25), int(art.flags >> last_level_shift & 15));
    int level = 0;
    for (; level < wanted; ++level) {
        const ivec2 next_first = first + 1 >> 1;
        const ivec2 next_end = max(end - (size & 1) >> 1, ivec2(equal(size, ivec2(1))));
        if (any(lessThanEqual(next_end, next_first))) break;
        first = next_first;
        end = next_end;
        size = max(size >> 1, 1);
    }
    // A hair further in, since a sampler rounds its weights and sRGB shows the least trace of a bright neighbour.
    const vec2 inset = min(vec2(0.5 + 1.0 / 256), vec2(end - first) / 2);
    uv_bounds = vec4(vec2(first) + inset, vec2(end) - inset) / vec4(size, size);

    // At a texel a pixel there is nothing to filter. Not doing so is exact, and faster.
    const uint sampler_bits = ~0U << sampler_shift;
    const bool crisp = on_grid && all(lessThan(abs(sides - texels), vec2(1.0 / 64))) && art.texture != no_texture;
    reading = uvec4(crisp ? art.texture & ~sampler_bits | art.flags & sampler_bits : art.texture,
                    floatBitsToUint(float(level)) | art.flags & flags_read, four_halves(paint));
}
