/* The C API's regions, and the streaming of worlds around the camera. */
#ifndef HIGHVANE_C_REGIONS_H
#define HIGHVANE_C_REGIONS_H

#include <highvane/c/assets.h>
#include <highvane/c/renderer.h>

HV_BEGIN

/* These two prepare the asset, on this thread, unless hv_world_asset_prepare has. */
HIGHVANE_API hv_status hv_scene_add_region(hv_scene* scene, const hv_world_asset* asset, hv_region_id* id);
HIGHVANE_API hv_status hv_scene_begin_region(hv_scene* scene, const hv_world_asset* asset, hv_region_id* id);
HIGHVANE_API hv_status hv_scene_advance(hv_scene* scene, hv_region_id id, uint64_t bytes, bool may_appear, bool* done);
HIGHVANE_API hv_status hv_scene_region_instances(const hv_scene* scene, hv_region_id id, const hv_instance_id** ids,
                                                 size_t* count);
HIGHVANE_API hv_status hv_scene_region_lighting(const hv_scene* scene, hv_region_id id, hv_lighting* lighting);
HIGHVANE_API hv_status hv_scene_remove_region(hv_scene* scene, hv_region_id id);

typedef struct hv_streamed_world {
    size_t struct_size;
    /* It gives a new asset, which the streamer destroys, or null if it failed. */
    hv_world_asset* (*load)(void* user);
    void* user;
    hv_position position;
    double distance;
    const char* name;
} hv_streamed_world;
HV_DESCRIPTION(hv_streamed_world);

typedef struct hv_streamer hv_streamer;

/* It starts with the streamed worlds of `asset`. That and `cache` may be null. */
HIGHVANE_API hv_status hv_streamer_create(const hv_world_asset* asset, const hv_cache* cache, hv_streamer** streamer);
HIGHVANE_API void hv_streamer_destroy(hv_streamer* streamer);
HIGHVANE_API hv_status hv_streamer_add(hv_streamer* streamer, const hv_streamed_world* world);
/* It takes the upload budget from the settings of `renderer`. `complete` may be null. */
HIGHVANE_API hv_status hv_streamer_update(hv_streamer* streamer, hv_scene* scene, hv_position eye,
                                          hv_renderer* renderer, bool* complete);
HIGHVANE_API hv_status hv_streamer_settle(hv_streamer* streamer, hv_scene* scene, hv_position eye);
HIGHVANE_API hv_status hv_streamer_clear(hv_streamer* streamer, hv_scene* scene);
HIGHVANE_API hv_status hv_streamer_regions(const hv_streamer* streamer, const hv_region_id** ids, size_t* count);
HIGHVANE_API hv_status hv_streamer_take_warnings(hv_streamer* streamer, const char* const** lines, size_t* count);

HV_END

#endif
