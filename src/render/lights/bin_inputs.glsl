// What both steps of binning are given.
#include "render/lights/rules.h"
#include "render/visibility/gate.h"

layout(set = pass_set, binding = constants_binding) uniform Constants {
    BinConstants bin;
};

BUFFER_OF(LightJobs, LightJob, 8);
BUFFER_OF(Spheres, vec4, 16);

#define LIGHTS_IN_VIEW Words(bin.masks).at[0]
#define INDICES_NEEDED Words(bin.masks).at[1]
#define MASK(job, tile_in_job, word)                                                                                 \
    Words(bin.masks)                                                                                                 \
        .at[2 + ((job).first_mask + (tile_in_job).y * ((job).tile_counts & 0xFFFF) + (tile_in_job).x) * mask_words + \
            (word)]

const uint mask_words = group_capacity / 32;

uvec2 halves_of(uint word) {
    return uvec2(word & 0xFFFF, word >> 16);
}
