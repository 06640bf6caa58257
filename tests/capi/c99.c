/* A host in strict C99. */
#include <highvane/c/vulkan.h>
#include <highvane/highvane.h>

#define TRY(call)                           \
    do {                                    \
        const hv_status status = (call);    \
        if (status != HV_OK) return status; \
    } while (0)

/* A glowing orange triangle, as instance 7 of the host's, under a blue sky. */
hv_status add_triangle_in_c(hv_scene* scene, hv_instance_id* id) {
    static const hv_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}};
    hv_mesh mesh;
    hv_material material;
    hv_instance instance;
    hv_lighting lighting;
    hv_mesh_id mesh_id;
    hv_material_id material_id;

    hv_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = 3;
    TRY(hv_scene_add_mesh(scene, &mesh, &mesh_id));

    hv_material_init(&material, sizeof material);
    material.emissive = (hv_vec3){1, 0.5F, 0};
    TRY(hv_scene_add_material(scene, &material, &material_id));

    hv_lighting_init(&lighting, sizeof lighting);
    lighting.background.z = 1;
    TRY(hv_scene_set_lighting(scene, &lighting));

    hv_instance_init(&instance, sizeof instance);
    instance.tag = 7;
    TRY(hv_scene_add_simple_model(scene, mesh_id, material_id, &instance.model));
    return hv_scene_add_instance(scene, &instance, id);
}
