// Widens a gate to wherever a body of water may be nearer than what the depth pyramid holds.
#include "render/water/rules.h"

layout(local_size_x = sight_tile, local_size_y = sight_tile) in;

layout(push_constant) uniform Push {
    WaterSight task;
};

bool may_show(uint level, uvec2 texel) {
    const float side = float(2U << level);
    const vec3 middle = vec3((vec2(texel) + 0.5) * side, 1);
#define MOST(function) (dot((function).xyz, middle) + (abs((function).x) + abs((function).y)) * (side / 2 + 0.05))
    const float inside = min(min(MOST(task.outline.edges[0]), MOST(task.outline.edges[1])),
                             min(MOST(task.outline.edges[2]), MOST(task.outline.edges[3])));
    if (inside < 0 || any(greaterThan(texel, level_end(task.pyramid, level)))) return false;
    const float farthest =
        Floats(task.pyramid.texels).at[level_start(task.pyramid, level) + texel.y * task.pyramid.pitch + texel.x];
    return MOST(task.outline.depth) * 1.0001 >= farthest;
}

void main() {
    const uvec2 square = gl_GlobalInvocationID.xy;
    if (!may_show(sight_level, square)) return;
    // Ground just above the water passes that at a grazing angle, so the finest level decides.
    const uint across = 1U << sight_level;
    bool shows = false;
    for (uint index = 0; index < across * across && !shows; ++index)
        shows = may_show(0, square * across + uvec2(index % across, index / across));
    if (!shows) return;

    const vec2 size = vec2(task.pyramid.pixels);
    const vec4 sides = vec4(size - square * across * 2, (square + 1) * across * 2) + 4;
    const uvec4 reaches = uvec4((sides / size.xyxy + most_distortion) * gate_steps);
    atomicMax(Gates(task.gate).at[0].reaches.x, reaches.x);
    atomicMax(Gates(task.gate).at[0].reaches.y, reaches.y);
    atomicMax(Gates(task.gate).at[0].reaches.z, reaches.z);
    atomicMax(Gates(task.gate).at[0].reaches.w, reaches.w);
}
