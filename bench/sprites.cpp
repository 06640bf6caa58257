// What sprites and particles cost on the CPU: sprites [SPRITES [PARTICLES]]
#include "swarm.h"
#include "timing.h"

#include <fmt/format.h>

#include <functional>
#include <string>

namespace {

using namespace highvane;
using namespace highvane::bench;

/// `edit` makes a frame's changes, and returns how long the library took over them.
void time_frames(std::string_view name, Scene& scene, const std::function<Camera(int frame)>& camera,
                 const std::function<double(int frame)>& edit, int frames) {
    Renderer renderer;
    View view = renderer.create_view({.size = Swarm::screen});
    renderer.prepare(scene, view);
    std::vector<double> edit_ms;
    std::vector<double> cpu_ms;
    std::vector<double> frame_ms;
    for (int frame = 0; frame < frames; ++frame) {
        edit_ms.push_back(edit(frame));
        frame_ms.push_back(edit_ms.back() + milliseconds([&] {
                               renderer.render(scene, view, camera(frame), frame / 30.0);
                               renderer.wait();
                           }));
        cpu_ms.push_back(edit_ms.back() + view.statistics().cpu_ms);
    }
    const Counters counters = view.statistics().counters;
    fmt::print("{:<24}{:>8.3f}{:>8.3f}{:>9.1f}{:>7}{:>11}{:>10}\n", name, median(cpu_ms), median(edit_ms),
               median(frame_ms), counters.draw_calls, counters.triangles, counters.upload_bytes);
}

double no_edit(int /*frame*/) {
    return 0;
}

void time_sprites(std::size_t count) {
    constexpr int frames = 15;
    const Swarm swarm(count);
    Scene scene;
    const std::vector<SpriteId> ids = swarm.add_to(scene, Filter::nearest);
    const auto fixed = [](int) { return Swarm::camera(); };
    const auto move = [&](int frame) {
        const std::vector<Position> corners = swarm.corners(frame, false);
        return milliseconds([&] { scene.set_positions(ids, corners); });
    };
    const auto turn = [&](int frame) {
        std::vector<SpriteTransform> transforms;
        for (const Position& corner : swarm.corners(frame, false))
            transforms.push_back({corner, static_cast<float>(corner.x + corner.y)});
        return milliseconds([&] { scene.set_transforms(ids, transforms); });
    };
    const auto move_one = [&](int frame) {
        return milliseconds([&] { scene.set_transform(ids.front(), {.position = {frame * 2.0, 9, 0}}); });
    };
    time_frames("all moving", scene, fixed, move, frames);
    time_frames("still", scene, fixed, no_edit, frames);
    time_frames("still, camera panning", scene, Swarm::camera, no_edit, frames);
    time_frames("one moving", scene, fixed, move_one, frames);
    time_frames("all moving and turning", scene, fixed, turn, frames);
}

void time_particles(float count) {
    Scene scene;
    scene.add_emitter({.rate = count / 2,
                       .lifetime = {2, 2},
                       .speed = {6, 9},
                       .spread = 25,
                       .gravity = {0, -7, 0},
                       .keys = {{0, 0.01F, {1, 0.6F, 0.2F, 1}}, {1, 0.01F, {0.2F, 0.4F, 1, 0}}}});
    time_frames(
        "particles", scene, [](int) { return Camera{.position = {0, 3, 12}, .target = {0, 2, 0}}; }, no_edit, 9);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        fmt::print("{:<24}{:>8}{:>8}{:>9}{:>7}{:>11}{:>10}\n", "medians, in ms", "CPU", "edits", "frame", "draws",
                   "triangles", "uploaded");
        if (const std::size_t sprites = argc > 1 ? std::stoul(argv[1]) : 200'000; sprites > 0) time_sprites(sprites);
        if (const float particles = argc > 2 ? std::stof(argv[2]) : 1e6F; particles > 0) time_particles(particles);
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
