// Makes the lists of a few clusters that lie behind each other. It goes through the lights of their tile twice, first
// to count and then to fill, and always in the same order. If the lists do not fit, those clusters get every light,
// which is slower and just as right, and the next frame has more room.
#include "render/lights/bin_inputs.glsl"

layout(local_size_x = bin_tile, local_size_y = bin_tile) in;

uvec2 tile = gl_GlobalInvocationID.xy;
ClusterBox boxes[slices_a_slab];
uint ends[slices_a_slab];

void go_through_lights(const bool fill) {
    for (uint job_index = 0; job_index < bin.job_count; ++job_index) {
        const uvec2 within = tile - halves_of(LightJobs(bin.jobs).at[job_index].first_tile);
        if (any(greaterThanEqual(within, halves_of(LightJobs(bin.jobs).at[job_index].tile_counts)))) continue;
        const LightJob job = LightJobs(bin.jobs).at[job_index];
        for (uint word = 0; word < mask_words; ++word) {
            for (uint bits = MASK(job, within, word); bits != 0; bits &= bits - 1) {
                const uint light = job.first_record + word * 32 + findLSB(bits);
                const vec2 depth = Spheres(bin.spheres).at[light].zw;
                if (depth.x + depth.y < boxes[0].low.z || depth.x - depth.y > boxes[slices_a_slab - 1].high.z) continue;
                const vec4 sphere = vec4(Spheres(bin.spheres).at[light].xy, depth);
                UNROLLED for (uint slice = 0; slice < slices_a_slab; ++slice) {
                    const bool reached = touches(boxes[slice], sphere);
                    if (fill && reached) Words(bin.indices).at[ends[slice]] = light;
                    ends[slice] += uint(reached);
                }
            }
        }
    }
}

void main() {
    if (any(greaterThanEqual(tile, bin.grid.tiles)) || is_closed(bin.gate)) return;
    const uint first_slice = gl_GlobalInvocationID.z * slices_a_slab;
    UNROLLED for (uint slice = 0; slice < slices_a_slab; ++slice) {
        boxes[slice] = cluster_box(bin.grid, tile, first_slice + slice);
        ends[slice] = 0;
    }
    go_through_lights(false);

    uint total = 0;
    UNROLLED for (uint slice = 0; slice < slices_a_slab; ++slice) total += ends[slice];
    uint start = total > 0 ? atomicAdd(INDICES_NEEDED, total) : 0;
    const bool fits = total <= bin.index_capacity && start <= bin.index_capacity - total;
    UNROLLED for (uint slice = 0; slice < slices_a_slab; ++slice) {
        const uint count = ends[slice];
        ClusterLists(bin.clusters).at[cluster_index(bin.grid.slicing, tile, first_slice + slice)] =
            fits || count == 0 ? uvec2(start, count) : uvec2(every_light, bin.record_count);
        ends[slice] = start;
        start += count;
    }
    if (fits && total > 0) go_through_lights(true);
}
