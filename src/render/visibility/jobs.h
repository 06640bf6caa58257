// What the CPU hands to the compute shaders that cull. GLSL includes this too.
#ifndef HIGHVANE_RENDER_VISIBILITY_JOBS_H
#define HIGHVANE_RENDER_VISIBILITY_JOBS_H

#include "render/cells/rows.h"
#include "render/impostors/handover.h"
#include "render/terrain/rules.h"
#include "render/visibility/gate.h"

SHARED_BEGIN

/// Which of a chunk's indices are drawn, in steps of ChunkRow::proxy_offset.
SHARED_CONSTANT uint own_indices = 0, proxy_indices = 1, mirrored_proxy_indices = 2;
/// The first of six, of which each item takes the one that has its near cards first.
SHARED_CONSTANT uint sorted_indices = 3;
SHARED_CONSTANT uint index_sets = sorted_indices + 6;

/// `center` is the item's, from the eye.
SHARED_FUNCTION uint sorted_set_of(uint has_orders, IN(ARRAY(vec4, 3)) to_cell, vec3 center) {
    const vec3 away = linear_rows(to_cell) * center;
    const vec3 size = abs(away);
    const uint axis = size.x >= max(size.y, size.z) ? 0U : uint(size.z > size.y) + 1U;
    return has_orders == 0U ? own_indices : sorted_indices + 2U * axis + uint(away[int(axis)] < 0.0F);
}

/// One group for one view. A group near the camera has several jobs, each for a shell of distances.
struct Job {
    uint group;
    uint first_record;  ///< It has room for a record and a command for each member of the group.
    uint first_job;     ///< Of its batch.
    uint batch;
    float nearest;  ///< It takes the items whose Shape::far_side is at least this, and less than `farthest`.
    float farthest;
    uint index_set;
    uint side;  ///< Of the handover between parts and impostors.
};
SHARED_SIZE(Job, 32)

/// The farthest depth in each square of 2, 4, 8... pixels. All levels lie in one grid of floats: the first on top,
/// and the others side by side below it.
struct PyramidLayout {
    Address texels;
    uvec2 pixels;
    uint pitch;
    uint lower_row;
    uint levels;
    uint unused;
};

SHARED_FUNCTION uint level_start(IN(PyramidLayout) pyramid, uint level) {
    return level == 0U ? 0U : pyramid.lower_row * pyramid.pitch + pyramid.pitch - (pyramid.pitch >> (level - 1U));
}

/// The last texel, across and down, that covers any pixel.
SHARED_FUNCTION uvec2 level_end(IN(PyramidLayout) pyramid, uint level) {
    return (pyramid.pixels - 1U) >> (level + 1U);
}

SHARED_CONSTANT uint pyramid_tile = 8;

/// The push constants that make two levels of a pyramid.
struct PyramidStep {
    PyramidLayout pyramid;
    uint level;
};

/// As many as fit in one window of constants. A frame with more has several windows.
SHARED_CONSTANT uint max_viewpoints = 40;

/// Followed by the frame's viewpoints.
struct CullConstants {
    mat4 to_clip;  ///< Of the camera.
    PyramidLayout pyramid;
    Address items;
    Address chunks;
    Address groups;
    Address members;
    Address materials;
    Address impostor_heads;
    Address impostor_links;
    Address jobs;
    Address job_tallies;
    Address job_commands;
    Address records;
    Address commands;
    Address tallies;
    Address item_history;
    Address group_history;
    Address patches;
    Address plants;
    Address gate;  ///< Of a reflection.
    uint frame;
    uint zone_view_count;
    Address zone_views;  ///< Of the camera. Without it, portals cull nothing.
    vec4 outside_view;
};
SHARED_SIZE(CullConstants, 272)

/// With occlusion culling, the camera first draws what it saw in the last frame, and then what that does not hide.
SHARED_CONSTANT uint only_phase = 0, early_phase = 1, late_phase = 2;

/// What the history holds for something that a frame tested.
SHARED_FUNCTION uint verdict(uint frame, bool visible) {
    return frame * 2U + uint(visible);
}

/// The push constants of one dispatch.
struct CullStep {
    uint first_job;
    uint job_count;
    uint viewpoint;
    uint phase;
    uint first_tally;
    uint first_record;  ///< Added to the jobs' own, for records and commands alike.
    uint is_camera;
};

SHARED_END

#ifndef __cplusplus
BUFFER_OF(Floats, float, 4);
#endif

#endif
