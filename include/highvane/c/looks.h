/* The C API's descriptions of images, materials, light and cameras. */
#ifndef HIGHVANE_C_LOOKS_H
#define HIGHVANE_C_LOOKS_H

#include <highvane/c/values.h>

HV_BEGIN

typedef uint32_t hv_pixel_format;
enum { HV_RGBA8, HV_RGBA32F, HV_BC1, HV_BC2, HV_BC3, HV_BC4, HV_BC5, HV_BC6H, HV_BC7 };

typedef struct hv_image {
    size_t struct_size;
    hv_size size;
    hv_pixel_format format;
    uint32_t levels;
    uint32_t faces;
    const uint8_t* bytes;
    size_t byte_count;
} hv_image;
HV_DESCRIPTION(hv_image);

typedef struct hv_image_level {
    hv_size size;
    size_t offset, face_bytes;
} hv_image_level;

/* It ignores the bytes, so it serves to lay them out: the offset of level `levels` is the `byte_count` to give. */
HIGHVANE_API hv_status hv_image_find_level(const hv_image* image, uint32_t level, hv_image_level* found);

typedef uint32_t hv_filter;
enum { HV_FILTER_NEAREST, HV_FILTER_LINEAR };
typedef uint32_t hv_mip_filter;
enum { HV_MIP_NONE, HV_MIP_NEAREST, HV_MIP_LINEAR };
typedef uint32_t hv_wrap;
enum { HV_WRAP_REPEAT, HV_WRAP_MIRROR, HV_WRAP_CLAMP };
typedef uint32_t hv_map_slot;
enum {
    HV_MAP_BASE_COLOR,
    HV_MAP_METALLIC_ROUGHNESS,
    HV_MAP_NORMAL,
    HV_MAP_OCCLUSION,
    HV_MAP_EMISSIVE,
    HV_MAP_SPECULAR,
    HV_MAP_SPECULAR_COLOR,
    HV_MAP_DETAIL,
    HV_MAP_SPHERE,
    HV_MAP_PALETTE_INDEX,
    HV_MAP_PALETTE,
    HV_MAP_LIGHTMAP
};

typedef struct hv_map {
    size_t struct_size;
    hv_map_slot slot;
    hv_texture_id texture;
    hv_filter magnify, minify;
    hv_mip_filter mip;
    hv_wrap wrap_u, wrap_v;
    uint8_t uv_set;
    hv_vec2 offset;
    float rotation;
    hv_vec2 scale;
    hv_vec2 scroll;
} hv_map;
HV_DESCRIPTION(hv_map);

typedef uint32_t hv_shading;
enum { HV_SHADING_METALLIC_ROUGHNESS, HV_SHADING_SPECULAR_GLOSSINESS, HV_SHADING_BLINN_PHONG, HV_SHADING_UNLIT };
typedef uint32_t hv_blend;
enum { HV_BLEND_NONE, HV_BLEND_ALPHA, HV_BLEND_ADDITIVE, HV_BLEND_MULTIPLY };
typedef uint32_t hv_vertex_color;
enum { HV_VERTEX_COLOR_DIFFUSE, HV_VERTEX_COLOR_EMISSION, HV_VERTEX_COLOR_IGNORED };

typedef struct hv_material {
    size_t struct_size;
    const char* name;
    hv_shading shading;
    hv_vec4 base_color;
    float metallic, roughness;
    hv_vec3 emissive;
    float normal_scale, occlusion_strength, specular;
    hv_vec3 specular_color;
    float ior, glossiness, shininess;
    hv_vec3 sphere_color;
    float lightmap_intensity;
    hv_vertex_color vertex_color;
    uint16_t flipbook_columns, flipbook_rows;
    float flipbook_frames_per_second;
    bool double_sided;
    bool has_alpha_cutoff;
    float alpha_cutoff;
    hv_blend blend;
    bool has_depth_write;
    bool depth_write;
    int8_t depth_offset, priority;
    const hv_map* maps; /* Only those that are used, in any order. */
    size_t map_count;
} hv_material;
HV_DESCRIPTION(hv_material);

typedef uint32_t hv_light_kind;
enum { HV_LIGHT_POINT, HV_LIGHT_SPOT, HV_LIGHT_AMBIENT };

typedef struct hv_light {
    size_t struct_size;
    hv_light_kind kind;
    hv_position position;
    hv_vec3 direction, color;
    float intensity;
    bool has_range;
    float range;
    hv_vec3 falloff; /* Constant, linear and quadratic. */
    float inner_angle, outer_angle;
    bool shadows, shadow_only;
    uint32_t layers;
    hv_instance_id parent;
    bool has_joint;
    uint32_t joint;
    const char* name;
    const hv_cell_id* cells;
    size_t cell_count;
} hv_light;
HV_DESCRIPTION(hv_light);

typedef struct hv_sun {
    size_t struct_size;
    hv_vec3 direction, color;
    float intensity;
    bool shadows;
    bool has_shadow_distance;
    float shadow_distance;
    uint32_t layers;
} hv_sun;
HV_DESCRIPTION(hv_sun);

typedef struct hv_fog {
    size_t struct_size;
    hv_vec3 color;
    float start, end;
    bool has_density, has_thinning_height;
    float density, thinning_height, base;
} hv_fog;
HV_DESCRIPTION(hv_fog);

typedef struct hv_sky {
    size_t struct_size;
    double hour, hours_a_second;
    float latitude, declination, yaw, overcast;
} hv_sky;
HV_DESCRIPTION(hv_sky);

typedef struct hv_environment {
    size_t struct_size;
    const hv_image* image; /* The one that hv_scene_lighting gave is not copied or filtered again. */
    float intensity, yaw;
    bool background;
} hv_environment;
HV_DESCRIPTION(hv_environment);

typedef uint32_t hv_light_source;
enum { HV_SOURCE_ALL, HV_SOURCE_SCENE, HV_SOURCE_ENVIRONMENT };

typedef struct hv_lighting {
    size_t struct_size;
    const hv_sun* sun;
    hv_vec3 ambient, background;
    const hv_fog* fog;
    const hv_environment* environment;
    hv_light_source source;
    bool classic, auto_shadows;
    const hv_sky* sky;
    hv_vec3 wind;
} hv_lighting;
HV_DESCRIPTION(hv_lighting);

typedef struct hv_camera {
    size_t struct_size;
    hv_position position, target;
    float fov;
    uint32_t layers;
    bool has_up, has_height, has_near_plane, has_far_plane, has_view, has_projection, has_foreground_fov;
    hv_vec3 up;
    float height, near_plane, far_plane, foreground_fov;
    hv_matrix view, projection;
} hv_camera;
HV_DESCRIPTION(hv_camera);

typedef struct hv_camera_key {
    double time;
    hv_position position, target;
} hv_camera_key;

typedef struct hv_camera_path {
    size_t struct_size;
    const char* name;
    const hv_camera* camera;
    const hv_camera_key* keys;
    size_t key_count;
} hv_camera_path;
HV_DESCRIPTION(hv_camera_path);

/* A null `space` is glTF's. */
HIGHVANE_API hv_status hv_camera_framing(const hv_bounds* bounds, hv_size size, float fov, const hv_space* space,
                                         hv_camera* camera);
HIGHVANE_API hv_status hv_camera_ray_through(const hv_camera* camera, hv_vec2 point, hv_size size,
                                             const hv_space* space, hv_ray* ray);
HIGHVANE_API hv_status hv_camera_path_at(const hv_camera_path* path, double time, hv_camera* camera);

HV_END

#endif
