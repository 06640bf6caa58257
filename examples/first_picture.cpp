// Draws a glTF model to a PNG file, with no display: first_picture MODEL.gltf OUT.png
#include <highvane/highvane.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) throw highvane::Error("usage: first_picture MODEL.gltf OUT.png");

    highvane::Scene scene;
    scene.add_instance({.model = scene.add_model(highvane::load_gltf(argv[1]))});
    scene.set_lighting({.sun = highvane::Sun{.direction = {0, -1, -1}, .intensity = 3},
                        .ambient = {0.2F, 0.2F, 0.2F},
                        .background = {0.1F, 0.3F, 0.7F}});

    highvane::Renderer renderer;
    highvane::View view = renderer.create_view({.size = {640, 360}});
    renderer.render(scene, view, {.position = {2, 1.5, 2.5}, .target = {0, 0.4, 0}});
    highvane::save_png(view.read_color(), argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
