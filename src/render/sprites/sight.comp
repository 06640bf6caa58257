// Leaves out the emitters whose whole reach is hidden.
#include "render/sprites/particle_rows.h"

layout(local_size_x = sprite_threads) in;

layout(push_constant) uniform Push {
    EmitterSight cull;
};

#include "render/sprites/quad_list.glsl"
#include "render/visibility/occlusion.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index >= cull.count) return;
#define EMITTER EmitterRecords(cull.records).at[index]
    const vec3 extent = EMITTER.reach_extent;
    const bool hidden = occluded(
        OrientedBox(EMITTER.origin + EMITTER.reach_center, mat3(extent.x, 0, 0, 0, extent.y, 0, 0, 0, extent.z)));
    command_quads(cull.commands, cull.tallies, index, 0, hidden ? 0 : EMITTER.count, uint(!hidden));
}
