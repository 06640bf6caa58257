// Places a corner of a sprite: one that is painted, or with IN_WORLD a billboard.
#include "render/sprites/rows.h"
#include "render/uniforms.h"
// Needs the constants.
#include "render/sprites/art.glsl"

layout(push_constant) uniform Push {
    SpriteLens lens;
};

uint cell_now(SpriteLook look) {
    if (look.art.frames_a_second == 0) return 0;
    const vec2 elapsed = frame_time() - look.start;
    const float cells = cell_count(look.art);
    if ((look.art.flags & art_loops) != 0) return flipbook_cell(look.art.frames_a_second, cells, elapsed);
    return uint(clamp((elapsed.x * seconds_a_round + elapsed.y) * look.art.frames_a_second + cell_lead, 0, cells - 1));
}

bool near_whole(vec2 pixels) {
    return all(lessThan(abs(pixels - round(pixels)), vec2(1.0 / 64)));
}

void main() {
    const uint slot = uint(gl_VertexIndex) / 4;
    const vec2 corner = quad_corner(uint(gl_VertexIndex));
    const SpritePlace place = SpritePlaces(lens.places).at[slot];
    const SpriteLook look = SpriteLooks(lens.looks).at[slot];
    const mat2x3 plane = plane_of(look.art.flags);
    const mat2 edges = mat2(place.across, place.down);
    mat2x4 clip_edges = mat3x4(frame.to_clip) * plane * edges;
#ifdef IN_WORLD
    const vec3 origin = vec3(place.cell - lens.cell) * lens.cell_size + (place.offset - lens.offset);
    const vec3 first = origin + plane * vec2(place.shift_x, place.shift_y);
    position_and_softness = vec4(first + plane * (edges * corner), 0);
    bulge = vec3(0);
    item_zone = lens.zones != Address(0) ? Words(lens.zones).at[slot] : 0;
    gl_Position = frame.to_clip * vec4(position_and_softness.xyz, 1);
    const vec4 first_clip = frame.to_clip * vec4(first, 1);
#else
    gl_Position = painted_corner(frame.to_clip, lens, place, look.art.flags, corner);
    if (lens.depths != Address(0)) gl_Position.z = gl_Position.w * Depths(lens.depths).at[slot];
    const vec4 first_clip = painted_corner(frame.to_clip, lens, place, look.art.flags, vec2(0));
    if ((look.art.flags & mode_bits) == screen_mode)
        clip_edges = mat2x4(2 / lens.pixels.x, 0, 0, 0, 0, -2 / lens.pixels.y, 0, 0) * edges;
#endif

    // The edges in pixels, as long as they are at the sprite's middle.
    const vec4 middle = first_clip + clip_edges * vec2(0.5);
    const float nearness = 1 / max(middle.w, 1e-9);
    const vec2 across = (clip_edges[0].xy - middle.xy * nearness * clip_edges[0].w) * nearness * lens.pixels / 2;
    const vec2 down = (clip_edges[1].xy - middle.xy * nearness * clip_edges[1].w) * nearness * lens.pixels / 2;
    const bool on_grid = near_whole((first_clip.xy * nearness + 1) * lens.pixels / 2) && near_whole(across) &&
                         near_whole(down) && round(across.x) * round(across.y) == 0 &&
                         dot(round(across), round(down)) == 0;
    show_art(look.art, cell_now(look), corner, vec2(length(across), length(down)), on_grid,
             vec4(unpackHalf2x16(look.tint.x), unpackHalf2x16(look.tint.y)));
}
