/* The C API's cells and portals. A cell handle of all zeros is the outside. */
#ifndef HIGHVANE_C_CELLS_H
#define HIGHVANE_C_CELLS_H

#include <highvane/c/scene.h>

HV_BEGIN

typedef struct hv_cell {
    size_t struct_size;
    hv_bounds box;
    const hv_vec4* planes;
    size_t plane_count;
    hv_transform transform;
    bool cut_out, has_ambient;
    hv_vec3 ambient;
    const hv_fog* fog;
    const char* name;
} hv_cell;
HV_DESCRIPTION(hv_cell);

/* In an hv_world, a cell is named by its index and a generation of 1. */
typedef struct hv_portal {
    size_t struct_size;
    hv_cell_id between[2];
    const hv_position* corners;
    size_t corner_count;
    bool open;
    const char* name;
} hv_portal;
HV_DESCRIPTION(hv_portal);

HIGHVANE_API hv_status hv_scene_add_cell(hv_scene* scene, const hv_cell* cell, hv_cell_id* id);
HIGHVANE_API hv_status hv_scene_set_cell(hv_scene* scene, hv_cell_id id, const hv_cell* cell);
HIGHVANE_API hv_status hv_scene_cell(const hv_scene* scene, hv_cell_id id, hv_cell* cell);
HIGHVANE_API hv_status hv_scene_remove_cell(hv_scene* scene, hv_cell_id id);
HIGHVANE_API hv_status hv_scene_cells(const hv_scene* scene, const hv_cell_id** ids, size_t* count);
HIGHVANE_API hv_status hv_scene_cell_at(const hv_scene* scene, hv_position point, hv_cell_id* id);

HIGHVANE_API hv_status hv_scene_add_portal(hv_scene* scene, const hv_portal* portal, hv_portal_id* id);
HIGHVANE_API hv_status hv_scene_set_portal(hv_scene* scene, hv_portal_id id, const hv_portal* portal);
HIGHVANE_API hv_status hv_scene_portal(const hv_scene* scene, hv_portal_id id, hv_portal* portal);
HIGHVANE_API hv_status hv_scene_remove_portal(hv_scene* scene, hv_portal_id id);
HIGHVANE_API hv_status hv_scene_portals(const hv_scene* scene, const hv_portal_id** ids, size_t* count);
HIGHVANE_API hv_status hv_scene_set_open(hv_scene* scene, hv_portal_id id, bool open);

HV_END

#endif
