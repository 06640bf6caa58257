// The rows of the tables that describe a scene on the device. GLSL includes this too.
#ifndef HIGHVANE_RENDER_TABLES_ROWS_H
#define HIGHVANE_RENDER_TABLES_ROWS_H

#include "render/shared.h"

SHARED_BEGIN

/// A table is a list of pages, so that it grows without copying and no buffer's limit is its limit.
SHARED_CONSTANT uint rows_a_page = 1024;
/// One workgroup culls one group, with a thread for each member.
SHARED_CONSTANT uint group_capacity = 256;
SHARED_CONSTANT uint chunk_levels = 16;

/// The bits of ItemRow::flags. A record has its level of detail above them.
SHARED_CONSTANT uint item_receives_shadow = 1U;
SHARED_CONSTANT uint item_is_impostor = 2U;  ///< Its `material` is then a row of the impostors' heads.
SHARED_CONSTANT uint level_shift = 2U;
SHARED_CONSTANT uint item_has_palette = 1U << 7U;  ///< Its base colour map can be read at its corners alone.
/// These say which table ItemRow::detail is a row of; without either, it numbers the part.
SHARED_CONSTANT uint item_is_patch = 1U << 8U, item_is_plant = 1U << 9U;
// Its zone lies above those.

/// One chunk of one part of one instance: the unit of culling and drawing.
/// A place in the world is a grid cell and an offset from it, so that floats hold it anywhere.
struct ItemRow {
    ARRAY(vec4, 3) to_cell;  ///< The rows of the transform from the mesh.
    ivec3 cell;
    uint chunk;
    ARRAY(uvec2, 3) normal_rows;  ///< Four halves each, the last unused. Their common length does not matter.
    uvec2 tint;                   ///< Four halves, the last being the opacity.
    uint material;
    uint instance;
    uint layers;
    float scale;   ///< The most that the transform stretches any length.
    Address pose;  ///< If set, a PosedPart that moves it on from there.
    uint flags;
    uint detail;
};
SHARED_SIZE(ItemRow, 128)

SHARED_FUNCTION mat3 linear_rows(IN(ARRAY(vec4, 3)) rows) {
    return mat3(vec3(rows[0]), vec3(rows[1]), vec3(rows[2]));
}

SHARED_FUNCTION vec3 offset_of(IN(ARRAY(vec4, 3)) rows) {
    return vec3(rows[0].w, rows[1].w, rows[2].w);
}

/// No element of the result is larger than 1, so halves hold them all.
SHARED_FUNCTION ARRAY(uvec2, 3) normal_rows_of(IN(ARRAY(vec4, 3)) rows, float scale) {
    const mat3 normals = normal_matrix(linear_rows(rows) * (1.0F / max(scale, 1e-30F)));
    const vec3 sizes = max(abs(normals[0]), max(abs(normals[1]), abs(normals[2])));
    const float factor = 1.0F / max(max(sizes.x, sizes.y), max(sizes.z, 1e-30F));
    ARRAY(uvec2, 3) halves;
    UNROLLED for (int row = 0; row < 3; ++row) halves[row] = four_halves(vec4(normals[row] * factor, 0.0F));
    return halves;
}

/// Of a sphere around a box after a transform.
SHARED_FUNCTION float radius_of(IN(ARRAY(vec4, 3)) rows, float scale, vec3 extent) {
    const vec3 upright =
        vec3(dot(abs(vec3(rows[0])), extent), dot(abs(vec3(rows[1])), extent), dot(abs(vec3(rows[2])), extent));
    return min(length(upright), length(extent) * scale);
}

struct ChunkRow {
    vec3 center;
    float mesh_size;  ///< The diagonal of the whole mesh's box.
    vec3 extent;
    int vertex_offset;
    ARRAY(vec4, chunk_levels / 4) errors;  ///< For each level. Those that it lacks have more than any view allows.
    ARRAY(uvec2, chunk_levels) ranges;     ///< For each level, the first index and the number of indices.
    uint proxy_offset;  ///< From those indices to the shadow proxy's, and from them to the mirrored proxy's.
    uint has_orders;    ///< Whether six more such steps lead to its cards, sorted along each axis either way.
    ARRAY(uint, 2) unused;
};
SHARED_SIZE(ChunkRow, 240)

/// Items that lie together and are drawn alike.
struct GroupRow {
    ivec3 cell;
    uint count;
    vec3 center;
    uint unused;
    vec3 extent;
    uint unused_too;
};
SHARED_SIZE(GroupRow, 48)

/// A group's members are a run of these, so that a change to one uploads little.
struct MemberRow {
    uvec4 items;
};
SHARED_CONSTANT uint member_rows_a_group = group_capacity / 4;

/// For each item of an instance that has an impostor, that impostor's item.
struct ImpostorLink {
    uint item;
};

/// A texture's index, with its sampler's in the top byte.
SHARED_CONSTANT uint sampler_shift = 24;
SHARED_CONSTANT uint no_texture = 0xFFFFFFFFU;

/// All that a plain material is, and where the rest of any other is. There is one for each of the scene's handles.
struct MaterialHead {
    uvec2 color;  ///< Four halves, the last being 1.
    Address rest;
    ARRAY(uint, 3) factors;  ///< Metallic, roughness and the cutoff for the maps' alpha, each a half in the upper bits.
    uint base_texture;
};
SHARED_SIZE(MaterialHead, 32)

/// These follow MapSlot.
SHARED_CONSTANT uint base_color_map = 0, metallic_roughness_map = 1, normal_map = 2, occlusion_map = 3;
SHARED_CONSTANT uint emissive_map = 4, specular_map = 5, specular_color_map = 6, detail_map = 7, sphere_map = 8;
SHARED_CONSTANT uint palette_index_map = 9, palette_map = 10, light_map = 11, map_count = 12;

/// The bits of MaterialRow::features. Below these, bit n says that map n is present.
SHARED_CONSTANT uint moves_maps = 1U << 12U;  ///< Some map is transformed, scrolled, animated or on the second UV set.
SHARED_CONSTANT uint shades_glossiness = 1U << 13U, shades_blinn_phong = 1U << 14U, shades_unlit = 1U << 15U;
SHARED_CONSTANT uint colors_diffuse = 1U << 16U, colors_emission = 1U << 17U;
SHARED_CONSTANT uint blends_alpha = 1U << 18U, blends_additive = 1U << 19U, blends_multiply = 1U << 20U;
SHARED_CONSTANT uint normal_lacks_z = 1U << 21U;
SHARED_CONSTANT uint has_emission = 1U << 22U;
SHARED_CONSTANT uint has_specular = 1U << 23U;  ///< It reflects otherwise than glTF's usual dielectric.

struct MapPlacement {
    vec4 columns;  ///< Of a 2x2 matrix.
    vec2 offset;
    vec2 scroll;
};

/// Equal materials share one.
struct MaterialRow {
    vec3 emissive;
    uint features;
    vec3 specular_color;  ///< For metallic-roughness shading, times the reflectance that the IOR gives.
    float specular;       ///< The specular weight, the glossiness or the shininess, as the shading has it.
    vec3 sphere_color;
    float normal_scale;
    vec3 flipbook;  ///< Columns, rows and frames a second.
    float occlusion_strength;
    ARRAY(MapPlacement, map_count) placements;
    ARRAY(uint, map_count) textures;
    uint second_uv_maps;         ///< Bit n says that map n is on the second set.
    uint palette_layer_texture;  ///< The palette index map again, unfiltered.
    float alpha;
    float lightmap_intensity;
};
SHARED_SIZE(MaterialRow, 512)

/// What only the full shader asks of an instance.
struct InstanceRow {
    uvec4 palette;  ///< A byte for each layer.
    vec2 lightmap_scale;
    vec2 lightmap_offset;
};

SHARED_END

#ifndef __cplusplus
BUFFER_OF(PageList, Address, 8);
BUFFER_OF(ItemRowPage, ItemRow, 16);
BUFFER_OF(ChunkRowPage, ChunkRow, 16);
BUFFER_OF(GroupRowPage, GroupRow, 16);
BUFFER_OF(MemberRowPage, MemberRow, 16);
BUFFER_OF(ImpostorLinkPage, ImpostorLink, 4);
BUFFER_OF(MaterialHeadPage, MaterialHead, 16);
BUFFER_OF(MaterialRowPage, MaterialRow, 16);
BUFFER_OF(InstanceRowPage, InstanceRow, 16);

/// Names a row without reading it, so that only the members that are used get loaded.
#define ROW(Row, table, index) Row##Page(PageList(table).at[(index) / rows_a_page]).at[(index) % rows_a_page]
#endif

#endif
