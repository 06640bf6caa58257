// Culls painted sprites and keeps their order, in three steps: MARK those in sight, RANK them, and list their corners.
#include "render/sprites/rows.h"
// Needs the rows.
#include "render/sprites/quad_list.glsl"

layout(local_size_x = sprite_threads) in;

layout(set = pass_set, binding = constants_binding) uniform Constants {
    SpriteCull cull;
};

BUFFER_OF(Numbers, uint, 4);
BUFFER_OF(Pairs, uvec2, 8);

#if defined(MARK)

void main() {
    const uint word = gl_GlobalInvocationID.x;
    if (word >= cull.word_count) return;
    uint seen = 0;
    for (uint bit = 0; bit < sprites_a_word; ++bit) {
        const uint slot = Numbers(cull.order).at[word * sprites_a_word + bit];
        if (slot == no_sprite) break;
        seen |= uint(painted_in_sight(cull.to_clip, cull.lens, SpritePlaces(cull.lens.places).at[slot],
                                      SpriteLooks(cull.lens.looks).at[slot].art.flags,
                                      SpriteLooks(cull.lens.looks).at[slot].art.layers))
                << bit;
    }
    Pairs(cull.words).at[word].x = seen;
}

#elif defined(RANK)

shared uint counts[sprite_threads];

/// A workgroup takes a run, and each thread a stretch of it.
void main() {
    const uint run_number = gl_WorkGroupID.y * workgroups_a_row + gl_WorkGroupID.x;
    if (run_number >= cull.run_count) return;
    const uvec2 run = Pairs(cull.runs).at[run_number];
    const uint thread = gl_LocalInvocationIndex;
    const uint stretch = (run.y + sprite_threads - 1) / sprite_threads;
    const uint first = run.x + min(thread * stretch, run.y), end = min(first + stretch, run.x + run.y);
    uint count = 0;
    for (uint word = first; word < end; ++word) count += bitCount(Pairs(cull.words).at[word].x);
    counts[thread] = count;
    barrier();

    uint rank = 0;
    for (uint other = 0; other < thread; ++other) rank += counts[other];
    for (uint word = first; word < end; ++word) {
        Pairs(cull.words).at[word].y = run.x * sprites_a_word + rank;
        rank += bitCount(Pairs(cull.words).at[word].x);
    }
    if (thread == sprite_threads - 1)
        command_quads(cull.commands, cull.tallies, run_number, run.x * sprites_a_word, rank, rank);
}

#else

void main() {
    const uint word = gl_GlobalInvocationID.x;
    if (word >= cull.word_count) return;
    const uvec2 seen_and_rank = Pairs(cull.words).at[word];
    uint place = seen_and_rank.y * indices_a_quad;
    for (uint seen = seen_and_rank.x; seen != 0; seen &= seen - 1) {
        const uint slot = Numbers(cull.order).at[word * sprites_a_word + findLSB(seen)];
        UNROLLED for (uint index = 0; index < indices_a_quad; ++index) {
            Numbers(cull.indices).at[place++] = quad_index(slot, index);
        }
    }
}

#endif
