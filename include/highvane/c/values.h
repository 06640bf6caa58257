/* The C API's errors and plain values. Values never grow, and are laid out as their C++ twins are. */
#ifndef HIGHVANE_C_VALUES_H
#define HIGHVANE_C_VALUES_H

#include <highvane/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HV_BEGIN extern "C" {
#define HV_END }
#else
#define HV_BEGIN
#define HV_END
#endif

/* Declares `hv_NAME_init(description, sizeof *description)`, which sets every member to its default. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define HV_DESCRIPTION(name) HIGHVANE_API void name##_init(name* description, size_t size)

HV_BEGIN

typedef uint32_t hv_status;
enum {
    HV_OK,
    HV_ERROR_INPUT,   /* A bad file, argument or handle, or input past a stated limit. */
    HV_ERROR_DEVICE,  /* No usable device, a lost device, or no memory left on it. */
    HV_ERROR_MEMORY,  /* The host's memory ran out. */
    HV_ERROR_INTERNAL /* A fault in highvane, or in a callback. */
};

/* One line on this thread's last failure, with the place and the cause. It holds until the next one. */
HIGHVANE_API const char* hv_last_error(void);
/* Such as "0.1.0". */
HIGHVANE_API const char* hv_version(void);

/* clang-format off */
typedef struct hv_vec2 { float x, y; } hv_vec2;
typedef struct hv_vec3 { float x, y, z; } hv_vec3;
typedef struct hv_vec4 { float x, y, z, w; } hv_vec4;
typedef struct hv_quaternion { float x, y, z, w; } hv_quaternion;
typedef struct hv_position { double x, y, z; } hv_position;
typedef struct hv_matrix { double elements[16]; } hv_matrix;
typedef struct hv_bounds { hv_position min, max; } hv_bounds;
typedef struct hv_size { uint32_t width, height; } hv_size;
typedef struct hv_pixel { uint32_t x, y; } hv_pixel;
typedef struct hv_ray { hv_position origin; hv_vec3 direction; } hv_ray;

/* All zeros names nothing. */
typedef struct hv_mesh_id { uint32_t index, generation; } hv_mesh_id;
typedef struct hv_texture_id { uint32_t index, generation; } hv_texture_id;
typedef struct hv_material_id { uint32_t index, generation; } hv_material_id;
typedef struct hv_model_id { uint32_t index, generation; } hv_model_id;
typedef struct hv_skeleton_id { uint32_t index, generation; } hv_skeleton_id;
typedef struct hv_clip_id { uint32_t index, generation; } hv_clip_id;
typedef struct hv_pose_id { uint32_t index, generation; } hv_pose_id;
typedef struct hv_light_id { uint32_t index, generation; } hv_light_id;
typedef struct hv_cell_id { uint32_t index, generation; } hv_cell_id;
typedef struct hv_portal_id { uint32_t index, generation; } hv_portal_id;
typedef struct hv_instance_id { uint32_t index, generation; } hv_instance_id;
typedef struct hv_terrain_id { uint32_t index, generation; } hv_terrain_id;
typedef struct hv_scatter_id { uint32_t index, generation; } hv_scatter_id;
typedef struct hv_water_id { uint32_t index, generation; } hv_water_id;
typedef struct hv_sprite_id { uint32_t index, generation; } hv_sprite_id;
typedef struct hv_emitter_id { uint32_t index, generation; } hv_emitter_id;
typedef struct hv_region_id { uint32_t index, generation; } hv_region_id;
/* clang-format on */

typedef struct hv_transform {
    hv_position position;
    hv_quaternion rotation;
    hv_vec3 scale;
    hv_vec3 basis[3];
} hv_transform;

typedef uint32_t hv_up_axis;
enum { HV_UP_Y, HV_UP_Z };

typedef struct hv_space {
    size_t struct_size;
    hv_up_axis up;
    double units_per_metre;
} hv_space;
HV_DESCRIPTION(hv_space);

#define HV_ALL_LAYERS 0xFFFFFFFFU

HIGHVANE_API hv_quaternion hv_quaternion_about(hv_vec3 axis, float degrees);
HIGHVANE_API hv_transform hv_transform_identity(void);
HIGHVANE_API hv_transform hv_transform_from_matrix(hv_matrix matrix);
HIGHVANE_API hv_matrix hv_transform_matrix(hv_transform transform);
HIGHVANE_API hv_status hv_space_to(const hv_space* from, const hv_space* to, hv_transform* transform);

HV_END

#endif
