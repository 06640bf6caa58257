/* The C API's sprites and emitters. */
#ifndef HIGHVANE_C_SPRITES_H
#define HIGHVANE_C_SPRITES_H

#include <highvane/c/landscape.h>

HV_BEGIN

typedef struct hv_region {
    uint32_t x, y, width, height;
} hv_region;

/* It is a member of the next two descriptions, whose `_init` functions fill it. */
typedef struct hv_art {
    hv_texture_id texture;
    bool has_region, additive;
    hv_region region;
    uint16_t flipbook_columns, flipbook_rows;
    float flipbook_frames_per_second;
    hv_filter filter;
} hv_art;

typedef uint32_t hv_sprite_mode;
enum { HV_SPRITE_FLAT, HV_SPRITE_SCREEN, HV_SPRITE_BILLBOARD, HV_SPRITE_UPRIGHT };

typedef struct hv_sprite_transform {
    hv_position position;
    float angle;
    hv_vec2 scale;
    float skew;
} hv_sprite_transform;

typedef struct hv_sprite {
    size_t struct_size;
    hv_art art;
    hv_sprite_transform transform;
    hv_vec2 size, pivot;
    float z;
    hv_vec4 tint;
    bool flip_x, flip_y, loop, visible;
    double start;
    hv_sprite_mode mode;
    hv_vec2 anchor;
    hv_sprite_id parent;
    uint32_t layers;
    uint64_t tag;
} hv_sprite;
HV_DESCRIPTION(hv_sprite);

typedef uint32_t hv_emitter_shape;
enum { HV_EMITTER_BOX, HV_EMITTER_BALL, HV_EMITTER_SHELL };

typedef struct hv_burst {
    double time;
    uint32_t count;
    float interval;
} hv_burst;

typedef struct hv_particle_key {
    float life, size;
    hv_vec4 color;
} hv_particle_key;

typedef struct hv_emitter {
    size_t struct_size;
    hv_art art;
    hv_position position;
    hv_quaternion rotation;
    hv_emitter_shape shape;
    hv_vec3 extent;
    float rate;
    const hv_burst* bursts;
    size_t burst_count;
    bool has_start, has_stop, lit;
    double start, stop;
    hv_interval lifetime;
    uint32_t seed;
    hv_vec3 direction;
    hv_interval speed;
    float spread, outward;
    hv_vec3 gravity;
    float drag, wind, flutter;
    hv_vec3 motion;
    const hv_particle_key* keys; /* Null stands for the default. */
    size_t key_count;
    hv_interval scale, angle, spin;
    float stretch, softness;
    hv_sprite_mode mode;
    hv_vec2 anchor;
    float z;
    uint32_t layers;
    const char* name;
} hv_emitter;
HV_DESCRIPTION(hv_emitter);

HIGHVANE_API hv_status hv_scene_add_sprite(hv_scene* scene, const hv_sprite* sprite, hv_sprite_id* id);
HIGHVANE_API hv_status hv_scene_set_sprite(hv_scene* scene, hv_sprite_id id, const hv_sprite* sprite);
HIGHVANE_API hv_status hv_scene_sprite(const hv_scene* scene, hv_sprite_id id, hv_sprite* sprite);
HIGHVANE_API hv_status hv_scene_remove_sprite(hv_scene* scene, hv_sprite_id id);
HIGHVANE_API hv_status hv_scene_sprites(const hv_scene* scene, const hv_sprite_id** ids, size_t* count);
HIGHVANE_API hv_status hv_scene_add_sprites(hv_scene* scene, const hv_sprite* sprites, size_t count, hv_sprite_id* ids);
HIGHVANE_API hv_status hv_scene_remove_sprites(hv_scene* scene, const hv_sprite_id* ids, size_t count);
HIGHVANE_API hv_status hv_scene_set_sprite_transforms(hv_scene* scene, const hv_sprite_id* ids,
                                                      const hv_sprite_transform* transforms, size_t count);
HIGHVANE_API hv_status hv_scene_set_sprite_positions(hv_scene* scene, const hv_sprite_id* ids,
                                                     const hv_position* positions, size_t count);
HIGHVANE_API hv_status hv_scene_set_sprite_z(hv_scene* scene, const hv_sprite_id* ids, const float* z, size_t count);
HIGHVANE_API hv_status hv_scene_set_sprite_tints(hv_scene* scene, const hv_sprite_id* ids, const hv_vec4* tints,
                                                 size_t count);
HIGHVANE_API hv_status hv_scene_set_sprites_visible(hv_scene* scene, const hv_sprite_id* ids, size_t count,
                                                    bool visible);

HIGHVANE_API hv_status hv_scene_add_emitter(hv_scene* scene, const hv_emitter* emitter, hv_emitter_id* id);
HIGHVANE_API hv_status hv_scene_set_emitter(hv_scene* scene, hv_emitter_id id, const hv_emitter* emitter);
HIGHVANE_API hv_status hv_scene_emitter(const hv_scene* scene, hv_emitter_id id, hv_emitter* emitter);
HIGHVANE_API hv_status hv_scene_remove_emitter(hv_scene* scene, hv_emitter_id id);
HIGHVANE_API hv_status hv_scene_emitters(const hv_scene* scene, const hv_emitter_id** ids, size_t* count);

HV_END

#endif
