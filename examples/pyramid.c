/* Draws a mesh from memory to a PNG file, in C99: pyramid OUT.png */
#include <highvane/highvane.h>

#include <stdio.h>
#include <stdlib.h>

static void check(hv_status status) {
    if (status == HV_OK) return;
    fprintf(stderr, "%s\n", hv_last_error());
    exit(1);
}

static void add_pyramid(hv_scene* scene) {
    const hv_vec3 corners[] = {{0, 1.2F, 0}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1, 1, 4, 3, 1, 3, 2};
    hv_mesh mesh;
    hv_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = sizeof corners / sizeof *corners;
    mesh.indices = indices;
    mesh.index_count = sizeof indices / sizeof *indices;
    hv_mesh_id mesh_id;
    check(hv_scene_add_mesh(scene, &mesh, &mesh_id));

    hv_material material;
    hv_material_init(&material, sizeof material);
    material.base_color = (hv_vec4){0.8F, 0.1F, 0.05F, 1};
    hv_material_id material_id;
    check(hv_scene_add_material(scene, &material, &material_id));

    hv_instance instance;
    hv_instance_init(&instance, sizeof instance);
    check(hv_scene_add_simple_model(scene, mesh_id, material_id, &instance.model));
    check(hv_scene_add_instance(scene, &instance, NULL));
}

static void light(hv_scene* scene) {
    hv_sun sun;
    hv_sun_init(&sun, sizeof sun);
    sun.direction = (hv_vec3){0, -1, -1};
    sun.intensity = 3;
    hv_lighting lighting;
    hv_lighting_init(&lighting, sizeof lighting);
    lighting.sun = &sun;
    lighting.ambient = (hv_vec3){0.2F, 0.2F, 0.2F};
    lighting.background = (hv_vec3){0.1F, 0.3F, 0.7F};
    check(hv_scene_set_lighting(scene, &lighting));
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fputs("usage: pyramid OUT.png\n", stderr);
        return 1;
    }
    hv_scene* scene;
    check(hv_scene_create(NULL, &scene));
    add_pyramid(scene);
    light(scene);

    hv_renderer* renderer;
    check(hv_renderer_create(NULL, &renderer));
    hv_view_options options;
    hv_view_options_init(&options, sizeof options);
    options.size = (hv_size){640, 360};
    hv_view* view;
    check(hv_view_create(renderer, &options, &view));

    hv_camera camera;
    hv_camera_init(&camera, sizeof camera);
    camera.position = (hv_position){2, 1.5, 2.5};
    camera.target = (hv_position){0, 0.4, 0};
    check(hv_renderer_render(renderer, scene, view, &camera, 0, NULL));

    hv_image picture;
    hv_image_init(&picture, sizeof picture);
    check(hv_view_read_color(view, &picture));
    check(hv_save_png(&picture, argv[1]));

    hv_view_destroy(view);
    hv_renderer_destroy(renderer);
    hv_scene_destroy(scene);
    return 0;
}
