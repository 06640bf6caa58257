// A host's smallest program. It draws a red triangle on black, and succeeds if the picture shows both.
#include <highvane/highvane.hpp>

int main() {
    highvane::Scene scene;
    const auto mesh = scene.add_mesh({.positions = {{0, -1, 0}, {2, 0, 0}, {0, 1, 0}}});
    const auto red = scene.add_material({.shading = highvane::Shading::unlit, .base_color = {1, 0, 0, 1}});
    scene.add_instance({.model = scene.add_model(mesh, red)});

    highvane::Renderer renderer;
    auto view = renderer.create_view({.size = {2, 1}});
    renderer.render(scene, view, {.position = {0, 0, 1}, .target = {0, 0, 0}});
    highvane::Image picture = view.read_color();
#ifdef WITH_FILES
    highvane::save_png(picture, "triangle.png");
    picture = highvane::load_image("triangle.png");
#endif
    return picture.bytes.at(0) == 0 && picture.bytes.at(4) > 200 && picture.bytes.at(6) < 100 ? 0 : 1;
}
