// What moving many instances through the API costs on the CPU: movers [COUNT [MOVED]]
#include <highvane/highvane.hpp>

#include "timing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace {

using namespace highvane;
using namespace highvane::bench;

constexpr int frames = 90;

/// On a square of lanes 5 m apart, at 2 to 8 m/s, turning a little.
Transform place_at(std::size_t index, std::size_t side, double time) {
    const std::size_t lane = index / side;
    const double speed = 2 + static_cast<double>(index % 7);
    return {{static_cast<double>(index % side) * 5 + speed * time, 0, static_cast<double>(lane) * 5},
            Quaternion::about({0, 1, 0}, static_cast<float>(speed * time))};
}

void run(std::size_t count, std::size_t moved) {
    const auto side = static_cast<std::size_t>(std::sqrt(count));
    Scene scene;
    const MeshId mesh = scene.add_mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
    std::vector<Instance> instances(
        count, {.model = scene.add_model(mesh, scene.add_material({})), .mobility = Mobility::moving});
    for (std::size_t i = 0; i < count; ++i) instances[i].transform = place_at(i, side, 0);
    const std::vector<InstanceId> all = scene.add_instances(instances);

    Renderer renderer;
    View view = renderer.create_view({.size = {320, 180}});
    renderer.prepare(scene, view);
    std::vector<InstanceId> ids(moved);
    std::vector<Transform> transforms(moved);
    std::vector<double> edit_ms;
    std::vector<double> render_ms;
    std::vector<double> bytes;
    for (int frame = 1; frame <= frames; ++frame) {
        for (std::size_t i = 0; i < moved; ++i) {
            ids[i] = all[i * count / moved];
            transforms[i] = place_at(i * count / moved, side, frame / 30.0);
        }
        edit_ms.push_back(milliseconds([&] { scene.set_transforms(ids, transforms); }));
        renderer.render(scene, view, {.position = {100, 30, 100}, .target = {140, 0, 140}, .far_plane = 300});
        renderer.wait();
        render_ms.push_back(view.statistics().cpu_ms);
        bytes.push_back(static_cast<double>(view.statistics().counters.upload_bytes));
    }
    fmt::print("{} of {} moved, medians of {} frames: set_transforms {:.2f} ms, render {:.2f} ms, {} bytes uploaded\n",
               moved, count, frames, median(edit_ms), median(render_ms), median(bytes));
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::size_t count = argc > 1 ? std::stoul(argv[1]) : 100000;
        run(count, argc > 2 ? std::min<std::size_t>(std::stoul(argv[2]), count) : count);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
