// Moves one job's commands up behind those of the jobs before it, so that a batch is one list without gaps.
#include "render/visibility/cull_inputs.glsl"

layout(local_size_x = 32) in;

shared uint commands_before;
shared uint instances_before;
shared uint triangles_before;

void main() {
    if (job_number() >= task.job_count) return;
    const uint job_index = task.first_job + job_number();
    const uint thread = gl_LocalInvocationIndex;
    const Job job = Jobs(cull.jobs).at[job_index];
    const DrawTally own = Tallies(cull.job_tallies).at[job_index];
    const bool last = job_number() + 1 == task.job_count || Jobs(cull.jobs).at[job_index + 1].batch != job.batch;
    if (own.commands == 0 && !last) return;

    if (thread == 0) commands_before = instances_before = triangles_before = 0;
    barrier();
    uvec3 sum = uvec3(0);
    for (uint other = job.first_job + thread; other < job_index; other += gl_WorkGroupSize.x) {
        sum.x += Tallies(cull.job_tallies).at[other].commands;
        if (last)
            sum.yz +=
                uvec2(Tallies(cull.job_tallies).at[other].instances, Tallies(cull.job_tallies).at[other].triangles);
    }
    atomicAdd(commands_before, sum.x);
    if (last) {
        atomicAdd(instances_before, sum.y);
        atomicAdd(triangles_before, sum.z);
    }
    barrier();

    const uint first = task.first_record + Jobs(cull.jobs).at[job.first_job].first_record + commands_before;
    for (uint command = thread; command < own.commands; command += gl_WorkGroupSize.x) {
        DrawCommands(cull.commands).at[first + command] =
            DrawCommands(cull.job_commands).at[job.first_record + command];
    }
    if (last && thread == 0) {
        Tallies(cull.tallies).at[task.first_tally + job.batch] = DrawTally(
            commands_before + own.commands, instances_before + own.instances, triangles_before + own.triangles, 0);
    }
}
