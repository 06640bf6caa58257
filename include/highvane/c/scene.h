/* The C API's scene. Where a function adds something, the pointer for its handle may be null. */
#ifndef HIGHVANE_C_SCENE_H
#define HIGHVANE_C_SCENE_H

#include <highvane/c/looks.h>
#include <highvane/c/shapes.h>

HV_BEGIN

typedef struct hv_scene hv_scene;

/* A null `space` is glTF's. */
HIGHVANE_API hv_status hv_scene_create(const hv_space* space, hv_scene** scene);
HIGHVANE_API void hv_scene_destroy(hv_scene* scene);
HIGHVANE_API hv_status hv_scene_space(const hv_scene* scene, hv_space* space);

HIGHVANE_API hv_status hv_scene_add_mesh(hv_scene* scene, const hv_mesh* mesh, hv_mesh_id* id);
HIGHVANE_API hv_status hv_scene_set_mesh(hv_scene* scene, hv_mesh_id id, const hv_mesh* mesh);
HIGHVANE_API hv_status hv_scene_mesh(const hv_scene* scene, hv_mesh_id id, hv_mesh* mesh);
HIGHVANE_API hv_status hv_scene_remove_mesh(hv_scene* scene, hv_mesh_id id);
HIGHVANE_API hv_status hv_scene_set_vertices(hv_scene* scene, hv_mesh_id id, const hv_vertex_update* update);

HIGHVANE_API hv_status hv_scene_add_texture(hv_scene* scene, const hv_image* image, hv_texture_id* id);
HIGHVANE_API hv_status hv_scene_set_texture(hv_scene* scene, hv_texture_id id, const hv_image* image);
HIGHVANE_API hv_status hv_scene_texture(const hv_scene* scene, hv_texture_id id, hv_image* image);
HIGHVANE_API hv_status hv_scene_remove_texture(hv_scene* scene, hv_texture_id id);
HIGHVANE_API hv_status hv_scene_set_texels(hv_scene* scene, hv_texture_id id, hv_pixel corner, const hv_image* texels);

HIGHVANE_API hv_status hv_scene_add_material(hv_scene* scene, const hv_material* material, hv_material_id* id);
HIGHVANE_API hv_status hv_scene_set_material(hv_scene* scene, hv_material_id id, const hv_material* material);
HIGHVANE_API hv_status hv_scene_material(const hv_scene* scene, hv_material_id id, hv_material* material);
HIGHVANE_API hv_status hv_scene_remove_material(hv_scene* scene, hv_material_id id);

HIGHVANE_API hv_status hv_scene_add_skeleton(hv_scene* scene, const hv_skeleton* skeleton, hv_skeleton_id* id);
HIGHVANE_API hv_status hv_scene_set_skeleton(hv_scene* scene, hv_skeleton_id id, const hv_skeleton* skeleton);
HIGHVANE_API hv_status hv_scene_skeleton(const hv_scene* scene, hv_skeleton_id id, hv_skeleton* skeleton);
HIGHVANE_API hv_status hv_scene_remove_skeleton(hv_scene* scene, hv_skeleton_id id);
HIGHVANE_API hv_status hv_scene_find_joint(const hv_scene* scene, hv_skeleton_id id, const char* name, uint32_t* joint);

HIGHVANE_API hv_status hv_scene_add_clip(hv_scene* scene, const hv_clip* clip, hv_clip_id* id);
HIGHVANE_API hv_status hv_scene_set_clip(hv_scene* scene, hv_clip_id id, const hv_clip* clip);
HIGHVANE_API hv_status hv_scene_clip(const hv_scene* scene, hv_clip_id id, hv_clip* clip);
HIGHVANE_API hv_status hv_scene_remove_clip(hv_scene* scene, hv_clip_id id);
HIGHVANE_API hv_status hv_scene_find_clip(const hv_scene* scene, hv_model_id id, const char* name, hv_clip_id* clip);

HIGHVANE_API hv_status hv_scene_add_pose(hv_scene* scene, const hv_pose* pose, hv_pose_id* id);
HIGHVANE_API hv_status hv_scene_set_pose(hv_scene* scene, hv_pose_id id, const hv_pose* pose);
HIGHVANE_API hv_status hv_scene_pose(const hv_scene* scene, hv_pose_id id, hv_pose* pose);
HIGHVANE_API hv_status hv_scene_remove_pose(hv_scene* scene, hv_pose_id id);
HIGHVANE_API hv_status hv_scene_play(hv_scene* scene, hv_pose_id id, const hv_playback* playback);

HIGHVANE_API hv_status hv_scene_add_model(hv_scene* scene, const hv_model* model, hv_model_id* id);
HIGHVANE_API hv_status hv_scene_set_model(hv_scene* scene, hv_model_id id, const hv_model* model);
HIGHVANE_API hv_status hv_scene_model(const hv_scene* scene, hv_model_id id, hv_model* model);
HIGHVANE_API hv_status hv_scene_remove_model(hv_scene* scene, hv_model_id id);
HIGHVANE_API hv_status hv_scene_add_simple_model(hv_scene* scene, hv_mesh_id mesh, hv_material_id material,
                                                 hv_model_id* id);

HIGHVANE_API hv_status hv_scene_add_instance(hv_scene* scene, const hv_instance* instance, hv_instance_id* id);
HIGHVANE_API hv_status hv_scene_set_instance(hv_scene* scene, hv_instance_id id, const hv_instance* instance);
HIGHVANE_API hv_status hv_scene_instance(const hv_scene* scene, hv_instance_id id, hv_instance* instance);
HIGHVANE_API hv_status hv_scene_remove_instance(hv_scene* scene, hv_instance_id id);
/* A null `joint` is none. */
HIGHVANE_API hv_status hv_scene_set_parent(hv_scene* scene, hv_instance_id id, hv_instance_id parent,
                                           const uint32_t* joint);
HIGHVANE_API hv_status hv_scene_world_transform(const hv_scene* scene, hv_instance_id id, double time,
                                                hv_transform* transform);
HIGHVANE_API hv_status hv_scene_joint_transform(const hv_scene* scene, hv_instance_id id, uint32_t joint, double time,
                                                hv_transform* transform);

/* Each of these takes arrays of `count`. */
HIGHVANE_API hv_status hv_scene_add_instances(hv_scene* scene, const hv_instance* instances, size_t count,
                                              hv_instance_id* ids);
HIGHVANE_API hv_status hv_scene_set_transforms(hv_scene* scene, const hv_instance_id* ids,
                                               const hv_transform* transforms, size_t count);
HIGHVANE_API hv_status hv_scene_set_tints(hv_scene* scene, const hv_instance_id* ids, const hv_vec4* tints,
                                          size_t count);
HIGHVANE_API hv_status hv_scene_set_visible(hv_scene* scene, const hv_instance_id* ids, size_t count, bool visible);
HIGHVANE_API hv_status hv_scene_remove_instances(hv_scene* scene, const hv_instance_id* ids, size_t count);

HIGHVANE_API hv_status hv_scene_add_light(hv_scene* scene, const hv_light* light, hv_light_id* id);
HIGHVANE_API hv_status hv_scene_set_light(hv_scene* scene, hv_light_id id, const hv_light* light);
HIGHVANE_API hv_status hv_scene_light(const hv_scene* scene, hv_light_id id, hv_light* light);
HIGHVANE_API hv_status hv_scene_remove_light(hv_scene* scene, hv_light_id id);
HIGHVANE_API hv_status hv_scene_lights(const hv_scene* scene, const hv_light_id** ids, size_t* count);

HIGHVANE_API hv_status hv_scene_set_lighting(hv_scene* scene, const hv_lighting* lighting);
HIGHVANE_API hv_status hv_scene_lighting(const hv_scene* scene, hv_lighting* lighting);

HIGHVANE_API hv_status hv_scene_bounds(const hv_scene* scene, double time, bool* any, hv_bounds* bounds);

typedef struct hv_ray_query {
    size_t struct_size;
    hv_ray ray;
    double reach;
    uint32_t layers;
    double time;
} hv_ray_query;
HV_DESCRIPTION(hv_ray_query);

typedef struct hv_ray_hit {
    size_t struct_size;
    hv_instance_id instance;
    uint64_t tag;
    hv_position position;
    double distance;
    hv_vec3 normal;
    size_t part, triangle;
    hv_terrain_id terrain;
} hv_ray_hit;
HV_DESCRIPTION(hv_ray_hit);

HIGHVANE_API hv_status hv_scene_cast_ray(const hv_scene* scene, const hv_ray_query* query, bool* any, hv_ray_hit* hit);

typedef struct hv_shared_count {
    uint64_t added, distinct;
} hv_shared_count;

typedef struct hv_mesh_summary {
    size_t struct_size;
    const char* name;
    uint64_t vertices, chunks, placements;
    const uint64_t* triangles;
    size_t level_count;
    uint64_t bytes;
} hv_mesh_summary;

typedef struct hv_texture_summary {
    size_t struct_size;
    const char* name;
    const char* use;
    hv_size size;
    bool compressed;
    uint64_t bytes;
} hv_texture_summary;

typedef struct hv_batch_split {
    size_t struct_size;
    const char* cause;
    uint64_t placements, batches, draw_states;
} hv_batch_split;

typedef struct hv_caster_count {
    size_t struct_size;
    const char* kind;
    uint64_t placements, triangles;
} hv_caster_count;

typedef struct hv_inventory {
    size_t struct_size;
    uint64_t instances, models, triangles;
    hv_shared_count meshes, materials, textures, samplers;
    uint64_t batches, draw_states, geometry_bytes, texture_bytes;
    const hv_mesh_summary* mesh_list;
    size_t mesh_list_count;
    const hv_texture_summary* texture_list;
    size_t texture_list_count;
    const hv_batch_split* batch_splits;
    size_t batch_split_count;
    const hv_caster_count* casters;
    size_t caster_count;
} hv_inventory;
HV_DESCRIPTION(hv_inventory);

HIGHVANE_API hv_status hv_scene_inventory(const hv_scene* scene, hv_inventory* inventory);

HV_END

#endif
