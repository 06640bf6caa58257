// The one layout that all pipelines share, and what indirect draws read. GLSL includes this too.
// Set 0 holds the scene's textures and samplers, set 1 what one pass needs, and buffers go by address.
#ifndef HIGHVANE_GPU_BINDINGS_H
#define HIGHVANE_GPU_BINDINGS_H

#ifdef __cplusplus
#include <cstdint>
#define HIGHVANE_CONSTANT inline constexpr std::uint32_t
namespace highvane::gpu {
using uint = std::uint32_t;
#else
#define HIGHVANE_CONSTANT const uint
#endif

HIGHVANE_CONSTANT scene_set = 0;
HIGHVANE_CONSTANT samplers_binding = 0;
HIGHVANE_CONSTANT textures_binding = 1;
/// One for each combination of filters and wraps.
HIGHVANE_CONSTANT sampler_count = 2 * 2 * 3 * 3 * 3;
/// A quarter of what any device with descriptor indexing must offer.
HIGHVANE_CONSTANT max_textures = 125000;

HIGHVANE_CONSTANT pass_set = 1;
HIGHVANE_CONSTANT constants_binding = 0;
HIGHVANE_CONSTANT storage_image_binding = 1;
HIGHVANE_CONSTANT texel_buffer_binding = 2;
HIGHVANE_CONSTANT first_pass_texture_binding = 3;
HIGHVANE_CONSTANT pass_texture_count = 7;

HIGHVANE_CONSTANT max_push_bytes = 128;
HIGHVANE_CONSTANT max_workgroup_size = 256;
/// What desktop devices offer: 2 GiB.
HIGHVANE_CONSTANT max_buffer_texels = 1U << 27U;
HIGHVANE_CONSTANT max_indirect_commands = 1U << 28U;
/// Commands::dispatch_list folds longer lists into rows of this many workgroups, which every device can dispatch.
HIGHVANE_CONSTANT workgroups_a_row = 32768;

/// VkDrawIndexedIndirectCommand.
struct DrawCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    int vertex_offset;
    uint first_instance;
};

/// How long a list of commands is and what it adds up to. Frames read it back for their counters.
struct DrawTally {
    uint commands;
    uint instances;
    uint triangles;
    uint unused;
};

#ifdef __cplusplus
}  // namespace highvane::gpu
#endif
#undef HIGHVANE_CONSTANT
#endif
