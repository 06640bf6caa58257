// A host's smallest program. It draws a triangle, and succeeds if the saved picture shows it.
#include <highvane/highvane.hpp>

#include <fstream>

int main() {
    highvane::Scene scene;
    std::ofstream("empty.world.json") << R"({"highvane": 1})";
    scene.add_world(highvane::load_world("empty.world.json"));  // So that the loaders' libraries must link too.
    const auto mesh = scene.add_mesh({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}});
    const auto red = scene.add_material({.shading = highvane::Shading::unlit, .base_color = {1, 0, 0, 1}});
    scene.add_instance({.model = scene.add_model(mesh, red)});

    highvane::Renderer renderer;
    auto view = renderer.create_view({.size = {1, 1}});
    renderer.render(scene, view, {.position = {0, 0, 1}, .target = {0, 0, 0}});
    highvane::save_png(view.read_color(), "triangle.png");
    const highvane::Image picture = highvane::load_image("triangle.png");
    return picture.bytes.at(0) > 200 && picture.bytes.at(2) < 100 ? 0 : 1;
}
