// Pairs of scenes that should cost about the same, or the second less, drawn frame by frame in turn: pairs [NAME]
#include <highvane/highvane.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>

namespace {

using namespace highvane;

struct Contender {
    Renderer renderer;
    Scene scene;
    View view = renderer.create_view({.size = {1280, 720}});
    std::vector<double> milliseconds;
};

struct Pair {
    std::string_view name, first, second;
    Camera camera;
    std::function<void(Contender&, bool second)> build;
};

SharedImage speckles(std::uint32_t seed) {
    Image image{.size = {512, 512}};
    image.bytes.resize(image.face_bytes(0));
    for (std::uint8_t& byte : image.bytes)
        byte = static_cast<std::uint8_t>(96 + ((seed = seed * 1664525 + 1013904223) >> 26U));
    return std::make_shared<const Image>(std::move(image));
}

/// Two kilometres of hills under 40 m, with a ridge along X that hides all beyond it from the origin.
Terrain hills(std::uint32_t layers) {
    constexpr std::uint32_t side = 513;
    Terrain terrain{.corner = {-1024, 0, -1024}, .size = {2048, 2048}, .samples = {side, side}};
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const float x = 4 * static_cast<float>(column) - 1024;
            const float z = 4 * static_cast<float>(row) - 1024;
            terrain.heights.push_back(6 * std::sin(x / 50) * std::sin(z / 70) +
                                      30 * std::exp(-(z + 90) * (z + 90) / 1600));
        }
    }
    for (std::uint32_t layer = 0; layer < layers; ++layer) {
        const auto above = static_cast<float>(100 * layer);
        const GroundRule where =
            layer % 2 == 0 ? GroundRule{.height = Interval{above, 900}} : GroundRule{.slope = Interval{75, 90}};
        terrain.layers.push_back({.color = speckles(layer), .normal = speckles(layer + 9), .where = where});
    }
    return terrain;
}

/// A spindle of 24 triangles that no other is equal to.
Mesh pebble(int number) {
    constexpr std::uint32_t sides = 12;
    Mesh mesh{.positions = {{0, 0, 0}, {0, 0.5F + static_cast<float>(number) * 1e-5F, 0}}};
    for (std::uint32_t corner = 0; corner < sides; ++corner) {
        const float angle = static_cast<float>(corner) * 6.2832F / sides;
        mesh.positions.push_back({0.4F * std::cos(angle), 0.25F, 0.4F * std::sin(angle)});
        const std::uint32_t next = 2 + (corner + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {0, 2 + corner, next, 1, next, 2 + corner});
    }
    return mesh;
}

void strew_pebbles(Contender& it, bool merged) {
    constexpr int across = 200;
    it.renderer.settings().static_merging = merged;
    for (int number = 0; number < 20000; ++number) {
        const MaterialId material = it.scene.add_material(
            {.base_color = {static_cast<float>(number * 7 % 8) / 8, 0.5F, 0.3F, 1}, .metallic = 0});
        const int row = number / across;
        it.scene.add_instance({it.scene.add_model(it.scene.add_mesh(pebble(number)), material),
                               {.position = {number % across - 100.0, 0, -1.0 * row}}});
    }
}

void race(const Pair& pair) {
    constexpr int frames = 90;
    std::array<Contender, 2> both;
    for (Contender& it : both) {
        it.scene.set_lighting({.sun = Sun{.direction = {-1, -2, -1}, .intensity = 3}, .ambient = {0.2F, 0.2F, 0.2F}});
        pair.build(it, &it != both.data());
        it.renderer.prepare(it.scene, it.view);
    }
    for (int frame = 0; frame < frames; ++frame) {
        Camera camera = pair.camera;
        camera.position.x += frame * 0.1;
        for (Contender& it : both) {
            const auto start = std::chrono::steady_clock::now();
            it.renderer.render(it.scene, it.view, camera, frame / 30.0);
            it.renderer.wait();
            it.milliseconds.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
    }
    for (Contender& it : both) {
        std::ranges::sort(it.milliseconds);
        const Counters counters = it.view.statistics().counters;
        fmt::print("{:8} {:32} {:7.2f} ms {:6} commands {:8} triangles\n", pair.name,
                   &it == both.data() ? pair.first : pair.second, it.milliseconds[frames / 2],
                   counters.indirect_commands, counters.triangles);
    }
}

}  // namespace

int main(int count, char** arguments) try {
    const Camera before_ridge{.position = {0, 12, 20}, .target = {0, 4, -90}};
    const std::array<Pair, 3> pairs{{
        {"layers", "one terrain layer", "six, of which one shows", before_ridge,
         [](Contender& it, bool six) { it.scene.add_terrain(hills(six ? 6 : 1)); }},
        {"water", "no water", "a lake behind a ridge", before_ridge,
         [](Contender& it, bool lake) {
             it.scene.add_terrain(hills(1));
             if (lake) it.scene.add_water({.corner = {-1000, 0, -1000}, .size = {2000, 800}});
         }},
        {"merging",
         "20,000 one-off meshes",
         "with static_merging",
         {.position = {0, 14, 25}, .target = {0, 0, -25}},
         strew_pebbles},
    }};
    for (const Pair& pair : pairs) {
        if (count < 2 || pair.name == std::span(arguments, count)[1]) race(pair);
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
