/* The C API's renderer, views and windows. */
#ifndef HIGHVANE_C_RENDERER_H
#define HIGHVANE_C_RENDERER_H

#include <highvane/c/cache.h>
#include <highvane/c/scene.h>

HV_BEGIN

typedef struct hv_renderer hv_renderer;
typedef struct hv_view hv_view;
typedef struct hv_window hv_window;

typedef uint32_t hv_device_kind;
enum { HV_DEVICE_DISCRETE_GPU, HV_DEVICE_INTEGRATED_GPU, HV_DEVICE_OTHER, HV_DEVICE_CPU };

typedef struct hv_device_info {
    size_t struct_size;
    const char *name, *driver;
    hv_device_kind kind;
    const char* const* missing;
    size_t missing_count;
} hv_device_info;
HV_DESCRIPTION(hv_device_info);

HIGHVANE_API hv_status hv_list_devices(const hv_device_info** devices, size_t* count);

typedef uint32_t hv_log_level;
enum { HV_LOG_INFO, HV_LOG_WARNING, HV_LOG_ERROR };

struct hv_vulkan_device;

typedef struct hv_renderer_options {
    size_t struct_size;
    const char* device;
    bool validate;
    const char* const* window_extensions;
    size_t window_extension_count;
    const struct hv_vulkan_device* host_device;
    void (*log)(void* user, hv_log_level level, const char* message);
    void* user;
    const hv_cache* cache;
} hv_renderer_options;
HV_DESCRIPTION(hv_renderer_options);

/* `options` may be null. */
HIGHVANE_API hv_status hv_renderer_create(const hv_renderer_options* options, hv_renderer** renderer);
HIGHVANE_API void hv_renderer_destroy(hv_renderer* renderer);
HIGHVANE_API hv_status hv_renderer_device(const hv_renderer* renderer, hv_device_info* device);
HIGHVANE_API hv_status hv_renderer_device_lost(const hv_renderer* renderer, bool* lost);
HIGHVANE_API hv_status hv_renderer_device_memory(const hv_renderer* renderer, uint64_t* bytes);
HIGHVANE_API hv_status hv_renderer_take_warnings(hv_renderer* renderer, const char* const** lines, size_t* count);
HIGHVANE_API hv_status hv_renderer_take_validation_messages(hv_renderer* renderer, const char* const** lines,
                                                            size_t* count);

typedef uint32_t hv_setting_kind;
enum { HV_SETTING_LOSSLESS, HV_SETTING_LOSSY, HV_SETTING_QUALITY };

typedef struct hv_setting_info {
    size_t struct_size;
    const char* name;
    hv_setting_kind kind;
    const char *values, *meaning;
} hv_setting_info;

/* Settings and presets go by their names in text, such as "msaa" and "4", or "exact". */
HIGHVANE_API hv_status hv_setting_table(const hv_setting_info** settings, size_t* count);
HIGHVANE_API hv_status hv_renderer_set(hv_renderer* renderer, const char* name, const char* value);
HIGHVANE_API hv_status hv_renderer_get(hv_renderer* renderer, const char* name, const char** value);
HIGHVANE_API hv_status hv_renderer_apply_preset(hv_renderer* renderer, const char* preset);

typedef struct hv_transient {
    size_t struct_size;
    const hv_mesh* mesh;
    hv_material_id material;
    hv_transform transform;
    hv_vec3 tint;
    float opacity;
} hv_transient;
HV_DESCRIPTION(hv_transient);

typedef struct hv_debug_line {
    hv_position from, to;
    hv_vec3 color;
    bool on_top;
} hv_debug_line;

typedef struct hv_frame_extras {
    size_t struct_size;
    const hv_transient* transients;
    size_t transient_count;
    const hv_debug_line* lines;
    size_t line_count;
    bool has_pick;
    hv_pixel pick;
    const hv_camera* culling_camera;
    bool has_camera_cell;
    hv_cell_id camera_cell;
    bool itemize;
} hv_frame_extras;
HV_DESCRIPTION(hv_frame_extras);

HIGHVANE_API hv_status hv_renderer_prepare(hv_renderer* renderer, const hv_scene* scene, hv_view* view);
/* `extras` may be null. */
HIGHVANE_API hv_status hv_renderer_render(hv_renderer* renderer, const hv_scene* scene, hv_view* view,
                                          const hv_camera* camera, double time, const hv_frame_extras* extras);
HIGHVANE_API hv_status hv_renderer_wait(hv_renderer* renderer);

typedef struct hv_view_options {
    size_t struct_size;
    hv_size size;
    bool transparent, instance_ids;
} hv_view_options;
HV_DESCRIPTION(hv_view_options);

/* `options` may be null. */
HIGHVANE_API hv_status hv_view_create(hv_renderer* renderer, const hv_view_options* options, hv_view** view);
HIGHVANE_API void hv_view_destroy(hv_view* view);
HIGHVANE_API hv_status hv_view_size(const hv_view* view, hv_size* size);
HIGHVANE_API hv_status hv_view_resize(hv_view* view, hv_size size);
HIGHVANE_API hv_status hv_view_show_in(hv_view* view, const hv_scene* scene, hv_texture_id texture);

/* The view keeps the pixels until this is next called on it. */
HIGHVANE_API hv_status hv_view_read_color(hv_view* view, hv_image* image);
/* These fill an array of the caller's, which has room for `count`. */
HIGHVANE_API hv_status hv_view_read_depth(const hv_view* view, float* depths, size_t count);
HIGHVANE_API hv_status hv_view_read_instances(const hv_view* view, hv_instance_id* ids, size_t count);

typedef struct hv_pixel_hit {
    size_t struct_size;
    hv_instance_id instance;
    uint64_t tag;
    hv_draw_layer draw_layer;
    hv_position position;
} hv_pixel_hit;
HV_DESCRIPTION(hv_pixel_hit);

HIGHVANE_API hv_status hv_view_pick(const hv_view* view, hv_pixel pixel, bool* any, hv_pixel_hit* hit);
HIGHVANE_API hv_status hv_view_picked(const hv_view* view, bool* any, hv_pixel_hit* hit);

typedef struct hv_counters {
    size_t struct_size;
    uint64_t draw_calls, indirect_commands, dispatches, pipeline_binds, triangles, instances_drawn;
    uint64_t lights_visible, cluster_light_indices, shadow_lights, upload_bytes, pipelines_built;
    uint64_t cells_visible;
    uint64_t sprite_draws;
    uint64_t resource_binds, raster_changes;
} hv_counters;

typedef struct hv_pass_statistics {
    size_t struct_size;
    const char* name;
    double gpu_ms;
    const hv_counters* counters;
} hv_pass_statistics;

typedef struct hv_time_span {
    size_t struct_size;
    const char* name;
    double start_ms, duration_ms;
} hv_time_span;

typedef uint32_t hv_drawn_kind;
enum { HV_DRAWN_PART, HV_DRAWN_IMPOSTOR, HV_DRAWN_PLANT, HV_DRAWN_TERRAIN };

typedef struct hv_drawn_chunk {
    size_t struct_size;
    hv_drawn_kind kind;
    hv_instance_id instance;
    size_t part;
    hv_material_id material;
    bool shadow;
    hv_light_id light;
    uint32_t triangles;
} hv_drawn_chunk;

typedef struct hv_frame_statistics {
    size_t struct_size;
    uint64_t frame;
    double cpu_ms;
    uint64_t poses_computed, dropped_bytes;
    const hv_counters* counters;
    const hv_pass_statistics* passes;
    size_t pass_count;
    const hv_time_span* cpu_stages;
    size_t cpu_stage_count;
    const hv_time_span* device_spans;
    size_t device_span_count;
    const hv_drawn_chunk* drawn;
    size_t drawn_count;
} hv_frame_statistics;
HV_DESCRIPTION(hv_frame_statistics);

HIGHVANE_API hv_status hv_view_statistics(const hv_view* view, hv_frame_statistics* statistics);

typedef struct hv_placement {
    size_t struct_size;
    const hv_view* view;
    hv_pixel corner;
    bool has_size;
    hv_size size;
} hv_placement;
HV_DESCRIPTION(hv_placement);

typedef uint32_t hv_present_mode;
enum { HV_PRESENT_VSYNC, HV_PRESENT_MAILBOX, HV_PRESENT_IMMEDIATE };

/* hv_vulkan_create_window makes one. */
HIGHVANE_API void hv_window_destroy(hv_window* window);
HIGHVANE_API hv_status hv_window_resize(hv_window* window, hv_size size);
HIGHVANE_API hv_status hv_window_size(const hv_window* window, hv_size* size);
HIGHVANE_API hv_status hv_window_set_present_mode(hv_window* window, hv_present_mode mode);
HIGHVANE_API hv_status hv_window_present_mode(const hv_window* window, hv_present_mode* mode);
/* `shown` may be null. */
HIGHVANE_API hv_status hv_window_present(hv_window* window, const hv_placement* placements, size_t count, bool* shown);

HV_END

#endif
