// Sprites as the device holds them, and the rules that place and cull them there and on the CPU. GLSL includes this
// too.
#ifndef HIGHVANE_RENDER_SPRITES_ROWS_H
#define HIGHVANE_RENDER_SPRITES_ROWS_H

#include "render/shared.h"

SHARED_BEGIN

/// The specialisation constants of quad.frag: the first two in the world, and the last for what is painted.
SHARED_CONSTANT uint soft_quads_id = 14, lit_quads_id = 15, stacked_quads_id = 14;
/// Painted quads have this depth, unless they are stacked: then the order runs from 0 up to it.
SHARED_CONSTANT float top_depth = 0.5F;
/// Corner `c` of quad `q` is vertex `4q + c`. So a list of indices is all that says which are drawn, and in what order.
SHARED_CONSTANT uint indices_a_quad = 6;
/// One thread culls this many neighbours in the order, to a word of bits.
SHARED_CONSTANT uint sprites_a_word = 32;
SHARED_CONSTANT uint sprite_threads = 64;
/// Fills the order up to whole words.
SHARED_CONSTANT uint no_sprite = 0xFFFFFFFFU;

/// These follow SpriteMode.
SHARED_CONSTANT uint flat_mode = 0, screen_mode = 1, billboard_mode = 2, upright_mode = 3;
/// The bits of ArtRow::flags, above the mode. Its last mip level lies above these, and at the top a nearest sampler.
SHARED_CONSTANT uint mode_bits = 3U, art_adds = 1U << 2U, art_flips_x = 1U << 3U, art_flips_y = 1U << 4U;
SHARED_CONSTANT uint art_loops = 1U << 5U, art_is_round = 1U << 6U;
SHARED_CONSTANT uint art_is_straight = 1U << 7U;  ///< Its texels are not premultiplied.
SHARED_CONSTANT uint art_is_solid = 1U << 8U;  ///< Each of its pixels either hides what is below, or leaves it alone.
SHARED_CONSTANT uint last_level_shift = 9;

/// Each of the first four is two numbers of 16 bits.
struct ArtRow {
    uint corner;
    uint extent;
    uint image_size;
    uint cells;
    uint texture;  ///< With its sampler, as a material's.
    uint flags;
    float frames_a_second;
    uint layers;  ///< 0 if it is not to be seen.
};

struct SpriteLook {
    ArtRow art;
    uvec2 tint;  ///< Four halves.
    vec2 start;  ///< In rounds and a rest.
};
SHARED_SIZE(SpriteLook, 48)

/// All that a move changes. Its plane runs along +X and the up axis, or for a billboard across the view.
struct SpritePlace {
    ivec3 cell;     ///< With `offset`, its top left corner. A billboard has the point that it turns about.
    float shift_x;  ///< The shift leads from there to a billboard's corner. On the screen it is the anchor.
    vec3 offset;
    float shift_y;
    vec2 across;
    vec2 down;
};
SHARED_SIZE(SpritePlace, 48)

struct SpriteLens {
    ivec3 cell;  ///< With `offset`, the eye.
    float cell_size;
    vec3 offset;
    uint layers;
    vec3 vertical;
    uint culls;
    vec2 pixels;
    Address places;
    Address looks;
    Address depths;  ///< If set, painted sprites are stacked, and this has the depth of each by its slot.
    Address zones;   ///< If set, that of each billboard by its slot.
    uvec2 unused;
};
SHARED_SIZE(SpriteLens, 96)

struct SpriteCull {
    mat4 to_clip;
    SpriteLens lens;
    Address order;
    Address runs;   ///< The first word of each, and how many it has.
    Address words;  ///< Which solid and which other sprites of each are seen, and where the first of each kind goes.
    Address indices;
    Address commands;
    Address tallies;
    uint word_count;
    uint run_count;
    uvec2 unused;
};
SHARED_SIZE(SpriteCull, 224)

/// The corners of a quad's two triangles: 0 is the top left one, 1 the top right, and 3 the bottom right.
SHARED_FUNCTION uint quad_index(uint quad, uint index) {
    return 4U * quad + (0x321120U >> 4U * index & 3U);
}

SHARED_FUNCTION vec2 quad_corner(uint vertex) {
    return vec2(int(vertex & 1U), int(vertex >> 1U & 1U));
}

SHARED_FUNCTION vec4 clip_on_screen(vec2 pixels, vec2 anchor, vec2 point) {
    const vec2 origin = vec2(floor(anchor.x * pixels.x + 0.5F), floor(anchor.y * pixels.y + 0.5F));
    return vec4((origin + point) / pixels * 2.0F - 1.0F, top_depth, 1.0F);
}

/// A painting has no near and far planes. Without perspective, the camera may stand anywhere along its view.
SHARED_FUNCTION vec4 clip_of_painted(IN(mat4) to_clip, vec3 from_eye) {
    const vec4 clip = to_clip * vec4(from_eye, 1.0F);
    return vec4(clip.x, clip.y, clip.w * top_depth, clip.w);
}

/// Corners lie on a lattice that floats hold exactly. Summed in this order, those that two tiles share come out the
/// same to the last bit, and so leave no crack.
SHARED_FUNCTION vec4 painted_corner(IN(mat4) to_clip, IN(SpriteLens) lens, IN(SpritePlace) place, uint flags,
                                    vec2 corner) {
    const bool on_screen = (flags & mode_bits) == screen_mode;
    const vec2 way = place.across * corner.x + place.down * corner.y;
    PRECISE vec3 in_cell = place.offset + (vec3(way.x, 0.0F, 0.0F) + lens.vertical * way.y);
    PRECISE vec3 point = vec3(on_screen ? place.cell : place.cell - lens.cell) * lens.cell_size + in_cell;
    PRECISE vec3 from_eye = point - lens.offset;
    return on_screen ? clip_on_screen(lens.pixels, vec2(place.shift_x, place.shift_y),
                                      vec2(point.x, -dot(point, lens.vertical)))
                     : clip_of_painted(to_clip, from_eye);
}

/// A bit for each side of the view that a point lies beyond.
SHARED_FUNCTION uint sides_passed(vec4 clip) {
    return uint(clip.x < -clip.w) | uint(clip.x > clip.w) << 1U | uint(clip.y < -clip.w) << 2U |
           uint(clip.y > clip.w) << 3U | uint(clip.z < 0.0F) << 4U | uint(clip.z > clip.w) << 5U;
}

SHARED_FUNCTION bool painted_in_sight(IN(mat4) to_clip, IN(SpriteLens) lens, IN(SpritePlace) place, uint flags,
                                      uint layers) {
    uint sides = lens.culls != 0U ? ~0U : 0U;
    UNROLLED for (uint vertex = 0; vertex < 4U; ++vertex) {
        sides &= sides_passed(painted_corner(to_clip, lens, place, flags, quad_corner(vertex)));
    }
    return sides == 0U && (layers & lens.layers) != 0U;
}

SHARED_END

#ifndef __cplusplus
BUFFER_OF(SpritePlaces, SpritePlace, 16);
BUFFER_OF(SpriteLooks, SpriteLook, 16);
BUFFER_OF(Depths, float, 4);
#endif

#endif
