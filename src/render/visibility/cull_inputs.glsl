// What both steps of culling are given.
#include "render/visibility/jobs.h"

layout(set = pass_set, binding = constants_binding) uniform Constants {
    CullConstants cull;
    Viewpoint viewpoints[max_viewpoints];
};

layout(push_constant) uniform Push {
    CullStep task;
};

BUFFER_OF(Jobs, Job, 4);
BUFFER_OF(Tallies, DrawTally, 16);
BUFFER_OF(DrawCommands, DrawCommand, 4);

/// The workgroup's place among the dispatch's jobs. The last row of workgroups may reach past them.
uint job_number() {
    return gl_WorkGroupID.y * workgroups_a_row + gl_WorkGroupID.x;
}
