// A game loop in a GLFW window, with meshes from memory. The arrow keys move the red block.
// game_loop [FRAMES [LAST.png]] ends after showing that many frames, and saves the last.
#include <highvane/vulkan.h>
#include <highvane/highvane.hpp>

#include <GLFW/glfw3.h>  // After Vulkan's header, so that it declares its Vulkan functions.

#include <climits>
#include <cstdio>
#include <string>

namespace {

using namespace highvane;

/// A metre wide, standing on the origin. Without normals it is shaded flat.
Mesh block() {
    Mesh mesh{.indices = {0, 1, 2, 3, 2, 1, 4, 6, 5, 7, 5, 6, 0, 4, 1, 5, 1, 4,
                          2, 3, 6, 7, 6, 3, 0, 2, 4, 6, 4, 2, 1, 5, 3, 7, 3, 5}};
    for (const float x : {-0.5F, 0.5F})
        for (const float y : {0.0F, 1.0F})
            for (const float z : {-0.5F, 0.5F}) mesh.positions.push_back({x, y, z});
    return mesh;
}

/// Returns the player. All copies of one model are drawn together, whatever their tints.
InstanceId build_level(Scene& scene) {
    const ModelId model = scene.add_model(scene.add_mesh(block()), scene.add_material({}));
    scene.add_instance(
        {.model = model, .transform = {.position = {0, -1, 0}, .scale = {90, 1, 90}}, .tint = {0.1F, 0.4F, 0.1F}});
    for (int x = -42; x <= 42; x += 4)
        for (int z = -42; z <= 42; z += 4)
            scene.add_instance({.model = model, .transform = {.position = {1.0 * x, 0, 1.0 * z}}});
    scene.set_lighting({.sun = Sun{.direction = {1, -2, -1}, .intensity = 3},
                        .ambient = {0.2F, 0.2F, 0.2F},
                        .background = {0.1F, 0.3F, 0.7F}});
    return scene.add_instance({.model = model, .tint = {0.8F, 0.1F, 0.05F}, .mobility = Mobility::moving});
}

Size size_of(GLFWwindow* glfw) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(glfw, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

void play(GLFWwindow* glfw, int frames, const char* last_picture) {
    std::uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    Renderer renderer({.window_extensions = {extensions, extensions + count}});
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(vulkan::device_of(renderer).instance, glfw, nullptr, &surface) != VK_SUCCESS)
        throw Error("the window has no Vulkan surface");
    Window window = vulkan::create_window(renderer, surface, size_of(glfw));
    View view = renderer.create_view({.size = window.size()});

    Scene scene;
    const InstanceId player = build_level(scene);
    renderer.prepare(scene, view);

    Position at;
    double time = glfwGetTime();
    while (frames > 0 && glfwWindowShouldClose(glfw) == GLFW_FALSE) {
        glfwPollEvents();
        const double step = glfwGetTime() - time;
        time += step;
        at.x += 5 * step * (glfwGetKey(glfw, GLFW_KEY_RIGHT) - glfwGetKey(glfw, GLFW_KEY_LEFT));
        at.z += 5 * step * (glfwGetKey(glfw, GLFW_KEY_DOWN) - glfwGetKey(glfw, GLFW_KEY_UP));
        scene.set_transform(player, {at, Quaternion::about({0, 1, 0}, static_cast<float>(90 * time))});

        window.resize(size_of(glfw));
        view.resize(window.size());
        renderer.render(scene, view, {.position = {at.x, 3, at.z + 7}, .target = {at.x, 0.5, at.z}}, time);
        if (window.present(view)) {
            --frames;
        } else {
            glfwWaitEventsTimeout(0.1);  // It is minimised, so nothing paces the loop.
        }
    }
    if (last_picture != nullptr) save_png(view.read_color(), last_picture);
}

}  // namespace

int main(int argc, char** argv) try {
    if (glfwInit() == GLFW_FALSE) throw Error("there is no display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* glfw = glfwCreateWindow(640, 360, "highvane", nullptr, nullptr);
    if (glfw == nullptr) throw Error("the window did not open");
    play(glfw, argc > 1 ? std::stoi(argv[1]) : INT_MAX, argc > 2 ? argv[2] : nullptr);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
