// Culls painted sprites and keeps their order, in three steps: MARK those in sight, RANK them, and list their corners.
//
// If they are stacked, a run lists its solid sprites first and from the top down, so that the depth test spares the
// pixels that they hide. The others follow from the bottom up. Here x is for the solid ones, and y for the others.
#include "render/sprites/rows.h"
// Needs the rows.
#include "render/sprites/quad_list.glsl"

layout(local_size_x = sprite_threads) in;

layout(set = pass_set, binding = constants_binding) uniform Constants {
    SpriteCull cull;
};

BUFFER_OF(Numbers, uint, 4);
BUFFER_OF(Runs, uvec2, 8);

struct Word {
    uvec2 seen;
    uvec2 ranks;
};
BUFFER_OF(Words, Word, 16);

#if defined(MARK)

void main() {
    const uint word = gl_GlobalInvocationID.x;
    if (word >= cull.word_count) return;
    uvec2 seen = uvec2(0);
    for (uint bit = 0; bit < sprites_a_word; ++bit) {
        const uint slot = Numbers(cull.order).at[word * sprites_a_word + bit];
        if (slot == no_sprite) break;
        const uint flags = SpriteLooks(cull.lens.looks).at[slot].art.flags;
        const bool solid = cull.lens.depths != Address(0) && (flags & art_is_solid) != 0;
        if (painted_in_sight(cull.to_clip, cull.lens, SpritePlaces(cull.lens.places).at[slot], flags,
                             SpriteLooks(cull.lens.looks).at[slot].art.layers))
            seen |= uvec2(solid, !solid) << bit;
    }
    Words(cull.words).at[word].seen = seen;
}

#elif defined(RANK)

shared ivec2 counts[sprite_threads];

/// A workgroup takes a run, and each thread a stretch of it.
void main() {
    const uint run_number = gl_WorkGroupID.y * workgroups_a_row + gl_WorkGroupID.x;
    if (run_number >= cull.run_count) return;
    const uvec2 run = Runs(cull.runs).at[run_number];
    const uint thread = gl_LocalInvocationIndex;
    const uint stretch = (run.y + sprite_threads - 1) / sprite_threads;
    const uint first = run.x + min(thread * stretch, run.y), end = min(first + stretch, run.x + run.y);
    ivec2 count = ivec2(0);
    for (uint word = first; word < end; ++word) count += bitCount(Words(cull.words).at[word].seen);
    counts[thread] = count;
    barrier();

    ivec2 before = ivec2(0), total = ivec2(0);
    for (uint other = 0; other < sprite_threads; ++other) {
        if (other == thread) before = total;
        total += counts[other];
    }
    const uint start = run.x * sprites_a_word;
    for (uint word = first; word < end; ++word) {
        Words(cull.words).at[word].ranks = start + total.x + uvec2(-1 - before.x, before.y);
        before += bitCount(Words(cull.words).at[word].seen);
    }
    if (thread == 0)
        command_quads(cull.commands, cull.tallies, run_number, start, total.x + total.y, total.x + total.y);
}

#else

void main() {
    const uint number = gl_GlobalInvocationID.x;
    if (number >= cull.word_count) return;
    Word word = Words(cull.words).at[number];
    const float depth_step = top_depth / float(cull.word_count * sprites_a_word + 1);
    for (uint left = word.seen.x | word.seen.y; left != 0; left &= left - 1) {
        const uint place = number * sprites_a_word + findLSB(left);
        const uint slot = Numbers(cull.order).at[place];
        const uint rank = (word.seen.x >> findLSB(left) & 1) != 0 ? word.ranks.x-- : word.ranks.y++;
        UNROLLED for (uint index = 0; index < indices_a_quad; ++index) {
            Numbers(cull.indices).at[rank * indices_a_quad + index] = quad_index(slot, index);
        }
        if (cull.lens.depths != Address(0)) Depths(cull.lens.depths).at[slot] = float(int(place + 1)) * depth_step;
    }
}

#endif
