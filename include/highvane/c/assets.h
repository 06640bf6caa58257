/* The C API's whole models, worlds and images: from files or from memory, on any thread. */
#ifndef HIGHVANE_C_ASSETS_H
#define HIGHVANE_C_ASSETS_H

#include <highvane/c/cache.h>
#include <highvane/c/cells.h>
#include <highvane/c/landscape.h>
#include <highvane/c/sprites.h>

HV_BEGIN

typedef struct hv_slot_image {
    size_t struct_size;
    hv_map_slot slot;
    const hv_image* image;
} hv_slot_image;
HV_DESCRIPTION(hv_slot_image);

typedef struct hv_material_data {
    size_t struct_size;
    const hv_material* material;
    const hv_slot_image* images;
    size_t image_count;
} hv_material_data;
HV_DESCRIPTION(hv_material_data);

typedef struct hv_part_data {
    size_t struct_size;
    size_t mesh, material;
    hv_transform transform;
    const char* name;
    hv_rigging rigging;
} hv_part_data;
HV_DESCRIPTION(hv_part_data);

typedef struct hv_model_data {
    size_t struct_size;
    const char* name;
    const hv_mesh* meshes;
    size_t mesh_count;
    const hv_material_data* materials;
    size_t material_count;
    const hv_part_data* parts;
    size_t part_count;
    const hv_skeleton* skeleton;
    const hv_skin* skins;
    size_t skin_count;
    const hv_clip* clips;
    size_t clip_count;
    const hv_space* space;
    const hv_camera_path* cameras;
    size_t camera_count;
    const hv_light* lights;
    size_t light_count;
    const hv_sun* sun;
    const char* const* warnings;
    size_t warning_count;
} hv_model_data;
HV_DESCRIPTION(hv_model_data);

typedef struct hv_world_animation {
    size_t struct_size;
    size_t clip;
    double offset;
    float speed;
    bool loop;
} hv_world_animation;
HV_DESCRIPTION(hv_world_animation);

typedef struct hv_world_instance {
    size_t struct_size;
    size_t model;
    const hv_instance* instance;
    bool has_parent;
    size_t parent;
    const hv_world_animation* animation;
} hv_world_instance;
HV_DESCRIPTION(hv_world_instance);

typedef struct hv_world_light {
    size_t struct_size;
    const hv_light* light;
    bool has_parent;
    size_t parent;
} hv_world_light;
HV_DESCRIPTION(hv_world_light);

typedef struct hv_world_scatter {
    size_t struct_size;
    size_t model;
    const hv_scatter* scatter;
} hv_world_scatter;
HV_DESCRIPTION(hv_world_scatter);

typedef struct hv_world_sprite {
    size_t struct_size;
    const hv_image* image;
    const hv_sprite* sprite;
    bool has_parent;
    size_t parent;
} hv_world_sprite;
HV_DESCRIPTION(hv_world_sprite);

typedef struct hv_world_emitter {
    size_t struct_size;
    const hv_image* image;
    const hv_emitter* emitter;
} hv_world_emitter;
HV_DESCRIPTION(hv_world_emitter);

typedef struct hv_world {
    size_t struct_size;
    const hv_model_data* models;
    size_t model_count;
    const hv_world_instance* instances;
    size_t instance_count;
    const hv_lighting* lighting;
    const hv_camera_path* cameras;
    size_t camera_count;
    const char* const* warnings;
    size_t warning_count;
    const hv_world_light* lights;
    size_t light_count;
    const hv_terrain* terrains;
    size_t terrain_count;
    const hv_world_scatter* scatters;
    size_t scatter_count;
    const hv_water* waters;
    size_t water_count;
    const hv_cell* cells;
    size_t cell_count;
    const hv_portal* portals;
    size_t portal_count;
    const hv_world_sprite* sprites;
    size_t sprite_count;
    const hv_world_emitter* emitters;
    size_t emitter_count;
} hv_world;
HV_DESCRIPTION(hv_world);

/* Each of these owns one asset. Adding it to a scene copies it. */
typedef struct hv_model_asset hv_model_asset;
typedef struct hv_world_asset hv_world_asset;
typedef struct hv_image_asset hv_image_asset;

/* Returning false ends the work with HV_ERROR_INPUT. */
typedef bool (*hv_progress)(void* user, float share);

HIGHVANE_API hv_status hv_model_asset_create(const hv_model_data* data, hv_model_asset** asset);
HIGHVANE_API void hv_model_asset_destroy(hv_model_asset* asset);
HIGHVANE_API hv_status hv_model_asset_data(const hv_model_asset* asset, hv_model_data* data);
/* Optional: see prepared.h. `progress` and `cache` may be null. */
HIGHVANE_API hv_status hv_model_asset_prepare(hv_model_asset* asset, hv_progress progress, void* user,
                                              const hv_cache* cache);
HIGHVANE_API hv_status hv_scene_add_model_asset(hv_scene* scene, const hv_model_asset* asset, hv_model_id* id);

HIGHVANE_API hv_status hv_world_asset_create(const hv_world* world, hv_world_asset** asset);
HIGHVANE_API void hv_world_asset_destroy(hv_world_asset* asset);
HIGHVANE_API hv_status hv_world_asset_data(const hv_world_asset* asset, hv_world* world);
HIGHVANE_API hv_status hv_world_asset_prepare(hv_world_asset* asset, hv_progress progress, void* user,
                                              const hv_cache* cache);
/* `ids` and `count` may be null. */
HIGHVANE_API hv_status hv_scene_add_world_asset(hv_scene* scene, const hv_world_asset* asset,
                                                const hv_instance_id** ids, size_t* count);

HIGHVANE_API void hv_image_asset_destroy(hv_image_asset* asset);
HIGHVANE_API hv_status hv_image_asset_data(const hv_image_asset* asset, hv_image* image);

/* The rest is absent from a library that was built without its file loaders. */

typedef struct hv_load_options {
    size_t struct_size;
    const char* root;
    bool has_scene;
    size_t scene;
    /* It returns false if there is no such file. Its bytes must hold until it is next called, or the load ends. */
    bool (*read)(void* user, const char* path, const uint8_t** bytes, size_t* byte_count);
    void (*on_file)(void* user, const char* path);
    void* user;
    const hv_cache* cache;
} hv_load_options;
HV_DESCRIPTION(hv_load_options);

/* `options` may be null. */
HIGHVANE_API hv_status hv_load_gltf(const char* path, const hv_load_options* options, hv_model_asset** asset);
HIGHVANE_API hv_status hv_load_world(const char* path, const hv_load_options* options, hv_world_asset** asset);
HIGHVANE_API hv_status hv_load_image(const char* path, const hv_load_options* options, hv_image_asset** asset);
/* A getter. It sets `samples`, `sample_count` and `heights`, which run from 0 to 1, and gives the rest their defaults.
 */
HIGHVANE_API hv_status hv_load_heightmap(const char* path, const hv_load_options* options, hv_terrain* terrain);
HIGHVANE_API hv_status hv_save_png(const hv_image* image, const char* path);

HV_END

#endif
