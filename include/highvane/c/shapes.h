/* The C API's descriptions of meshes, animation, models and instances. */
#ifndef HIGHVANE_C_SHAPES_H
#define HIGHVANE_C_SHAPES_H

#include <highvane/c/values.h>

HV_BEGIN

typedef uint32_t hv_topology;
enum { HV_TRIANGLES, HV_LINES, HV_POINTS };

typedef struct hv_influence {
    uint32_t joint;
    float weight;
} hv_influence;

/* Here and in a mesh, each attribute is null or has `vertex_count` values. */
typedef struct hv_morph_target {
    size_t struct_size;
    size_t vertex_count;
    const hv_vec3 *positions, *normals, *tangents;
} hv_morph_target;
HV_DESCRIPTION(hv_morph_target);

typedef struct hv_mesh {
    size_t struct_size;
    size_t vertex_count;
    const hv_vec3 *positions, *normals;
    const hv_vec4* tangents;
    const hv_vec2* uvs[2];
    const hv_vec4* colors;
    const uint32_t* indices;
    size_t index_count;
    hv_topology topology;
    bool dynamic;
    const hv_influence* influences;
    size_t influence_count;
    const hv_morph_target* morph_targets;
    size_t morph_target_count;
} hv_mesh;
HV_DESCRIPTION(hv_mesh);

typedef struct hv_vertex_update {
    size_t struct_size;
    size_t first, vertex_count;
    const hv_vec3 *positions, *normals;
    const hv_vec2* uvs;
    const hv_vec4* colors;
} hv_vertex_update;
HV_DESCRIPTION(hv_vertex_update);

typedef struct hv_joint_transform {
    hv_vec3 translation;
    hv_quaternion rotation;
    hv_vec3 scale;
} hv_joint_transform;

typedef struct hv_joint {
    size_t struct_size;
    const char* name;
    bool has_parent;
    uint32_t parent;
    hv_joint_transform rest;
} hv_joint;
HV_DESCRIPTION(hv_joint);

typedef struct hv_skeleton {
    size_t struct_size;
    const hv_joint* joints;
    size_t joint_count;
    const float* weights;
    size_t weight_count;
} hv_skeleton;
HV_DESCRIPTION(hv_skeleton);

typedef uint32_t hv_channel;
enum { HV_CHANNEL_TRANSLATION, HV_CHANNEL_ROTATION, HV_CHANNEL_SCALE, HV_CHANNEL_WEIGHT };
typedef uint32_t hv_interpolation;
enum { HV_INTERPOLATION_STEP, HV_INTERPOLATION_LINEAR, HV_INTERPOLATION_CUBIC };

typedef struct hv_track {
    size_t struct_size;
    hv_channel channel;
    uint32_t target;
    hv_interpolation interpolation;
    const float* times;
    size_t time_count;
    const hv_vec4* values;
    size_t value_count;
} hv_track;
HV_DESCRIPTION(hv_track);

typedef struct hv_clip {
    size_t struct_size;
    const char* name;
    const hv_track* tracks;
    size_t track_count;
} hv_clip;
HV_DESCRIPTION(hv_clip);

typedef struct hv_playback {
    size_t struct_size;
    hv_clip_id clip;
    double start;
    float speed;
    bool loop;
    float fade;
    double offset;
} hv_playback;
HV_DESCRIPTION(hv_playback);

typedef struct hv_pose {
    size_t struct_size;
    hv_skeleton_id skeleton;
    const hv_playback* clips;
    size_t clip_count;
    const hv_joint_transform* joints;
    size_t joint_count;
    const float* weights;
    size_t weight_count;
} hv_pose;
HV_DESCRIPTION(hv_pose);

typedef struct hv_skin_joint {
    uint32_t joint;
    hv_transform inverse_bind;
} hv_skin_joint;

typedef struct hv_skin {
    size_t struct_size;
    const hv_skin_joint* joints;
    size_t joint_count;
} hv_skin;
HV_DESCRIPTION(hv_skin);

typedef struct hv_rigging {
    bool has_joint, has_skin, has_first_weight;
    uint32_t joint, first_weight;
    size_t skin;
} hv_rigging;

typedef struct hv_part {
    size_t struct_size;
    hv_mesh_id mesh;
    hv_material_id material;
    hv_transform transform;
    const char* name;
    hv_rigging rigging;
} hv_part;
HV_DESCRIPTION(hv_part);

typedef struct hv_model {
    size_t struct_size;
    const hv_part* parts;
    size_t part_count;
    const char* name;
    hv_skeleton_id skeleton;
    const hv_skin* skins;
    size_t skin_count;
    const hv_clip_id* clips;
    size_t clip_count;
    hv_transform root;
} hv_model;
HV_DESCRIPTION(hv_model);

typedef uint32_t hv_mobility;
enum { HV_FIXED, HV_MOVING };
typedef uint32_t hv_casting;
enum { HV_CASTING_ON, HV_CASTING_OFF, HV_CASTING_ONLY };
typedef uint32_t hv_draw_layer;
enum { HV_LAYER_BACKGROUND, HV_LAYER_WORLD, HV_LAYER_FOREGROUND };

typedef struct hv_material_override {
    size_t part;
    hv_material_id material;
} hv_material_override;

typedef struct hv_transform_key {
    double time;
    hv_position position;
    hv_quaternion rotation;
    hv_vec3 scale;
} hv_transform_key;

typedef struct hv_instance {
    size_t struct_size;
    hv_model_id model;
    hv_transform transform;
    hv_vec3 tint;
    float opacity;
    hv_mobility mobility;
    uint32_t layers;
    const char* name;
    uint64_t tag;
    uint8_t palette[16];
    const hv_material_override* materials;
    size_t material_count;
    hv_instance_id parent;
    uint32_t joint;
    bool has_joint, visible, warn_if_moved, receives_shadow;
    hv_pose_id pose;
    const hv_transform_key* keys;
    size_t key_count;
    hv_casting casts_shadow;
    hv_vec2 lightmap_scale, lightmap_offset;
    hv_draw_layer draw_layer;
    const hv_cell_id* cells;
    size_t cell_count;
} hv_instance;
HV_DESCRIPTION(hv_instance);

HV_END

#endif
