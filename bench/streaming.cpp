// A flight across a streamed land that is several times the memory budget, and many changes of map.
#include <highvane/highvane.hpp>

#include "measure/process.h"
#include "timing.h"

#include <fmt/format.h>

#include <malloc.h>

#include <cmath>
#include <random>
#include <utility>

namespace {

using namespace highvane;
using bench::milliseconds, tools::to_mib;

constexpr double block_metres = 60;

/// A rippled sheet if it is `flat`, or else a lumpy ball. No two are alike.
Mesh shape(std::uint32_t cells, bool flat, float phase) {
    Mesh mesh;
    for (std::uint32_t corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
        const std::uint32_t row = corner / (cells + 1);
        const Vec2 uv{static_cast<float>(corner % (cells + 1)) / static_cast<float>(cells),
                      static_cast<float>(row) / static_cast<float>(cells)};
        const float around = 6.2831853F * uv.x;
        const float down = 3.1415927F * uv.y;
        const float lump = 0.1F * std::sin(3 * around + phase) * std::sin(4 * down);
        const Vec3 out{std::sin(down) * std::sin(around), std::cos(down), std::sin(down) * std::cos(around)};
        mesh.positions.push_back(flat ? Vec3{uv.x, lump / 50, uv.y}
                                      : Vec3{out.x * (1 + lump), out.y * (1 + lump), out.z * (1 + lump)});
        mesh.normals.push_back(flat ? Vec3{0, 1, 0} : out);
        mesh.uvs[0].push_back(uv);
        if (row == cells || corner % (cells + 1) == cells) continue;
        const std::uint32_t below = corner + cells + 1;
        mesh.indices.insert(mesh.indices.end(), {corner, below, below + 1, corner, below + 1, corner + 1});
    }
    return mesh;
}

SharedImage noise(std::uint32_t side, std::minstd_rand& random) {
    Image image{.size = {side, side}, .bytes = std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
    const auto hue = random();
    for (std::size_t byte = 0; byte < image.bytes.size(); ++byte) {
        if (byte % 4 < 3)
            image.bytes[byte] = static_cast<std::uint8_t>(64 + (hue >> byte % 4 * 7) % 128 + random() % 48);
    }
    return std::make_shared<const Image>(std::move(image));
}

/// Ground and 60 boulders of six kinds, all with meshes and images of their own.
World block(std::uint32_t seed, Position corner) {
    std::minstd_rand random(seed + 1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    World world{.lighting = {.sun = Sun{.direction = {-0.4F, -0.8F, -0.4F}, .intensity = 3},
                             .ambient = {0.2F, 0.2F, 0.3F},
                             .background = {0.4F, 0.6F, 0.9F}}};
    for (std::size_t kind = 0; kind < 7; ++kind) {
        const bool ground = kind == 0;
        world.models.push_back(
            {.meshes = {shape(ground ? 16 : 32, ground, static_cast<float>(between(0, 6)))},
             .materials = {{{.metallic = 0}, {{MapSlot::base_color, noise(ground ? 1024 : 512, random)}}}},
             .parts = {{}}});
        for (int copy = 0; copy < (ground ? 1 : 10); ++copy) {
            const auto size = static_cast<float>(ground ? block_metres : between(1, 3));
            const double spread = ground ? 0 : block_metres;
            const Position at{corner.x + spread * between(0, 1), 0, corner.z + spread * between(0, 1)};
            world.instances.push_back({kind, {.transform = {at, {}, {size, size, size}}}});
        }
    }
    return world;
}

void fly(std::uint32_t budget_mib) {
    constexpr std::uint32_t rows = 20;
    constexpr std::uint32_t columns = 3;
    constexpr double metres_a_frame = 1;
    Streamer streamer;
    for (std::uint32_t index = 0; index < rows * columns; ++index) {
        const std::uint32_t row = index / columns;
        const Position corner{index % columns * block_metres, 0, row * block_metres};
        streamer.add({[=] { return block(index, corner); }, {corner.x + 30, 0, corner.z + 30}, 150});
    }
    Renderer renderer;
    renderer.settings().memory_budget_mib = budget_mib;
    View view = renderer.create_view({.size = {1280, 720}});
    Scene scene;
    const auto camera_at = [](double z) { return Camera{.position = {90, 12, z}, .target = {90, 0, z + 30}}; };
    scene.set_lighting(block(0, {}).lighting);
    streamer.settle(scene, camera_at(0).position);
    renderer.prepare(scene, view);
    renderer.render(scene, view, camera_at(0));
    renderer.wait();

    std::vector<double> times;
    std::uint64_t most_memory = 0;
    std::uint64_t most_dropped = 0;
    std::uint64_t most_uploaded = 0;
    int late = 0;
    for (int frame = 0; frame * metres_a_frame < (rows - 2) * block_metres; ++frame) {
        const Camera camera = camera_at(frame * metres_a_frame);
        times.push_back(milliseconds([&] {
            late += streamer.update(scene, camera.position, renderer.settings()) ? 0 : 1;
            renderer.render(scene, view, camera);
            most_memory = std::max(most_memory, renderer.device_memory());
            renderer.wait();
        }));
        most_dropped = std::max(most_dropped, view.statistics().dropped_bytes);
        most_uploaded = std::max(most_uploaded, view.statistics().counters.upload_bytes);
    }
    Scene one;
    one.add_world(block(0, {}));
    const Inventory inventory = one.inventory();
    const double median = bench::median(times);
    const double slowest = std::ranges::max(times);
    fmt::print("A land of {:.0f} MiB in a budget of {} MiB, {} frames\n",
               rows * columns * to_mib(inventory.texture_bytes + inventory.geometry_bytes), budget_mib, times.size());
    fmt::print("  at most {:.1f} MiB used, {:.1f} dropped and {:.1f} uploaded; {} frames lacked a block\n",
               to_mib(most_memory), to_mib(most_dropped), to_mib(most_uploaded), late);
    fmt::print("  median {:.1f} ms, slowest {:.1f} ms: {:.2f} times\n", median, slowest, slowest / median);
}

/// With a CPU driver this includes the device's memory, unless the driver maps that itself.
std::uint64_t allocated_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

void change_maps(std::uint32_t changes) {
    constexpr std::uint32_t maps = 5;
    Renderer renderer;
    View view = renderer.create_view({.size = {640, 360}});
    Scene scene;
    const auto draw = [&] {
        renderer.render(scene, view, {.position = {30, 20, -20}, .target = {30, 0, 30}});
        renderer.wait();
    };
    RegionId shown = scene.add_region(PreparedWorld(block(maps, {})));
    for (std::uint32_t change = 1; change <= changes; ++change) {
        const RegionId next = scene.begin_region(PreparedWorld(block(change % maps, {})));
        while (!scene.advance(next, 4U << 20U)) draw();
        scene.remove(std::exchange(shown, next));
        scene.set_lighting(scene.region_lighting(shown));
        for (int frame = 0; frame < 3; ++frame) draw();
        if (change != 1 && change % 50 != 0) continue;
        fmt::print("After map change {:3}: {:.2f} MiB on the device, {:.2f} MiB allocated on the host\n", change,
                   to_mib(renderer.device_memory()), to_mib(allocated_bytes()));
    }
}

}  // namespace

int main(int count, char** words) try {
    const std::vector<std::string> arguments(words + 1, words + count);
    if (arguments.size() != 2 || (arguments[0] != "flight" && arguments[0] != "maps")) {
        fmt::print(stderr, "usage: streaming flight BUDGET_MIB, or streaming maps CHANGES\n");
        return 2;
    }
    (arguments[0] == "flight" ? fly : change_maps)(static_cast<std::uint32_t>(std::stoul(arguments[1])));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
