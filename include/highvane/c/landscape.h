/* The C API's terrain, scatter and water. */
#ifndef HIGHVANE_C_LANDSCAPE_H
#define HIGHVANE_C_LANDSCAPE_H

#include <highvane/c/scene.h>

HV_BEGIN

typedef struct hv_interval {
    float low, high;
} hv_interval;

typedef struct hv_terrain_layer {
    size_t struct_size;
    const hv_image *color, *normal, *roughness_map;
    hv_vec3 tint;
    float roughness, tile;
    bool has_slope, has_height;
    hv_interval slope, height;
    const hv_image* mask;
    float slope_blend, height_blend, mottling;
} hv_terrain_layer;
HV_DESCRIPTION(hv_terrain_layer);

/* In this and the next, each array is null or has `sample_count` values, which is the product of `samples`. */
typedef struct hv_terrain {
    size_t struct_size;
    hv_position corner;
    hv_vec2 size;
    hv_size samples;
    size_t sample_count;
    const float* heights;
    const hv_vec3* colors;
    const uint8_t* holes;
    const hv_terrain_layer* layers;
    size_t layer_count;
    uint32_t layer_mask;
    bool casts_shadow;
    const char* name;
    uint64_t tag;
} hv_terrain;
HV_DESCRIPTION(hv_terrain);

typedef struct hv_terrain_edit {
    size_t struct_size;
    hv_pixel first;
    hv_size samples;
    size_t sample_count;
    const float* heights;
    const hv_vec3* colors;
    const uint8_t* holes;
} hv_terrain_edit;
HV_DESCRIPTION(hv_terrain_edit);

typedef struct hv_ground {
    size_t struct_size;
    hv_terrain_id terrain;
    hv_position position;
    hv_vec3 normal;
} hv_ground;
HV_DESCRIPTION(hv_ground);

typedef struct hv_scatter {
    size_t struct_size;
    hv_model_id model;
    float density;
    bool has_slope, has_height, has_distance, casts_shadow;
    hv_interval slope, height;
    const hv_image* mask;
    hv_interval scale;
    float distance;
    uint32_t seed;
    float sway;
    hv_vec3 tint;
    float tint_variation;
    uint32_t layers;
    const char* name;
} hv_scatter;
HV_DESCRIPTION(hv_scatter);

typedef struct hv_water {
    size_t struct_size;
    hv_position corner;
    hv_vec2 size;
    hv_vec3 color;
    float clarity, wave_length, wave_slope;
    bool reflects;
    uint32_t layers;
    const char* name;
} hv_water;
HV_DESCRIPTION(hv_water);

HIGHVANE_API hv_status hv_scene_add_terrain(hv_scene* scene, const hv_terrain* terrain, hv_terrain_id* id);
HIGHVANE_API hv_status hv_scene_set_terrain(hv_scene* scene, hv_terrain_id id, const hv_terrain* terrain);
HIGHVANE_API hv_status hv_scene_terrain(const hv_scene* scene, hv_terrain_id id, hv_terrain* terrain);
HIGHVANE_API hv_status hv_scene_remove_terrain(hv_scene* scene, hv_terrain_id id);
HIGHVANE_API hv_status hv_scene_terrains(const hv_scene* scene, const hv_terrain_id** ids, size_t* count);
HIGHVANE_API hv_status hv_scene_edit_terrain(hv_scene* scene, hv_terrain_id id, const hv_terrain_edit* edit);
HIGHVANE_API hv_status hv_scene_set_terrain_layers(hv_scene* scene, hv_terrain_id id, const hv_terrain_layer* layers,
                                                   size_t count);
HIGHVANE_API hv_status hv_scene_ground_at(const hv_scene* scene, hv_position point, bool* any, hv_ground* ground);

HIGHVANE_API hv_status hv_scene_add_scatter(hv_scene* scene, const hv_scatter* scatter, hv_scatter_id* id);
HIGHVANE_API hv_status hv_scene_set_scatter(hv_scene* scene, hv_scatter_id id, const hv_scatter* scatter);
HIGHVANE_API hv_status hv_scene_scatter(const hv_scene* scene, hv_scatter_id id, hv_scatter* scatter);
HIGHVANE_API hv_status hv_scene_remove_scatter(hv_scene* scene, hv_scatter_id id);
HIGHVANE_API hv_status hv_scene_scatters(const hv_scene* scene, const hv_scatter_id** ids, size_t* count);

HIGHVANE_API hv_status hv_scene_add_water(hv_scene* scene, const hv_water* water, hv_water_id* id);
HIGHVANE_API hv_status hv_scene_set_water(hv_scene* scene, hv_water_id id, const hv_water* water);
HIGHVANE_API hv_status hv_scene_water(const hv_scene* scene, hv_water_id id, hv_water* water);
HIGHVANE_API hv_status hv_scene_remove_water(hv_scene* scene, hv_water_id id);
HIGHVANE_API hv_status hv_scene_waters(const hv_scene* scene, const hv_water_id** ids, size_t* count);

HV_END

#endif
