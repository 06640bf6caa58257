// Writes the records of one group of lights, and sets each light's bit in the tiles that it touches.
#include "render/lights/bin_inputs.glsl"

layout(local_size_x = group_capacity) in;

void main() {
    const uint job_index = gl_WorkGroupID.y * workgroups_a_row + gl_WorkGroupID.x;
    const uint member = gl_LocalInvocationIndex;
    if (job_index >= bin.job_count || is_closed(bin.gate)) return;
    const LightJob job = LightJobs(bin.jobs).at[job_index];
    if (member >= ROW(GroupRow, bin.groups, job.group).count) return;

    const uint light = ROW(MemberRow, bin.members, job.group * member_rows_a_group + member / 4).items[member % 4];
    const LightRow row = ROW(LightRow, bin.lights, light);
    LightRecord record = light_record(bin.lens, row);
    for (uint shadow = 0; shadow < bin.shadow_count; ++shadow) {
        if (bin.shadows[shadow].light == light) record = with_shadow(record, bin.shadows[shadow]);
    }
    bool nearby = false;
    UNROLLED for (uint four = 0; four < max_near_lights / 4; ++four) nearby =
        nearby || any(equal(bin.near_lights[four], uvec4(light)));
    // A list that overflows has every light.
    if (nearby) record.look.color = vec3(0);
    const vec4 sphere = in_eye_axes(bin.grid, sphere_around(record.position, row.range, row.look));
    LightRecords(bin.records).at[job.first_record + member] = record;
    Spheres(bin.spheres).at[job.first_record + member] = sphere;

    const ivec4 touched = tiles_touched(bin.grid, sphere);
    if (touched.x > touched.y || touched.z > touched.w) return;
    atomicAdd(LIGHTS_IN_VIEW, 1);
    if (nearby) return;
    const ivec2 corner = ivec2(halves_of(job.first_tile));
    const ivec2 first = max(touched.xz - corner, 0),
                last = min(touched.yw - corner, ivec2(halves_of(job.tile_counts)) - 1);
    for (ivec2 tile = first; tile.y <= last.y; ++tile.y) {
        for (tile.x = first.x; tile.x <= last.x; ++tile.x) atomicOr(MASK(job, tile, member / 32), 1U << member % 32);
    }
}
