// Draws the same world with highvane and with OpenSceneGraph, in rounds that take turns:
// race INPUT [CAMERA [FRAMES [FOLDER]]]
#include "../timing.h"
#include "gl_context.h"
#include "measure/difference.h"
#include "measure/refuse.h"
#include "measure/stage.h"
#include "peer.h"
#include "refusals.h"
#include "worlds.h"

#include <charconv>
#include <cstdio>

namespace highvane::race {
namespace {

constexpr int rounds = 2, warm_up_frames = 3;

struct Request {
    std::string input{};
    tools::CameraOptions camera{};
    int frames = 60;
    std::optional<std::filesystem::path> folder{};
};

Request request_of(std::span<char*> words) {
    if (words.empty() || words.size() > 4 || words[0][0] == '-') {
        tools::refuse(
            "usage: race INPUT [CAMERA [FRAMES [FOLDER]]]\n"
            "INPUT is a world file, dense:town, dense:night or dense:forest. FOLDER gets both last frames.");
    }
    Request request{.input = words[0]};
    if (words.size() > 1) request.camera.name = words[1];
    if (words.size() > 2) {
        const std::string_view text = words[2];
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), request.frames);
        if (error != std::errc() || *end != '\0' || request.frames < 1)
            tools::refuse(R"(FRAMES must be a whole number from 1 up, not "{}")", text);
    }
    if (words.size() > 3) request.folder = words[3];
    return request;
}

double mean_ms(int frames, const auto& draw) {
    for (int frame = 0; frame < warm_up_frames; ++frame) draw(0.0);
    const auto draw_all = [&] {
        for (int frame = 0; frame < frames; ++frame) draw(frame / tools::frames_per_second);
    };
    return bench::milliseconds(draw_all) / frames;
}

/// Whether the race counts.
bool run(const Request& request) {
    const World world =
        request.input.starts_with(dense_prefix) ? dense_world(request.input) : tools::load_input({request.input});
    const std::optional<CameraPath> path = tools::find_camera(world.cameras, request.camera);
    if (!path) tools::refuse("{}: a race needs a camera, and it has none", request.input);
    refuse_what_the_peer_lacks(world, path->camera, request.input);
    if (request.folder) std::filesystem::create_directories(*request.folder);

    tools::StageOptions options{.view = {.size = screen},
                                .settings = {{"msaa", "1"},
                                             {"anisotropy", "1"},
                                             {"cascades", std::to_string(cascade_count)},
                                             {"shadow_size", std::to_string(shadow_size)}}};
    tools::Stage stage(Renderer(), options);
    const GlContext context(stage.renderer().device());
    fmt::print("{}, camera {}: {} instances, {} lights, {} frames of {}x{}\n", request.input, path->name,
               world.instances.size(), world.lights.size(), request.frames, screen.width, screen.height);
    fmt::print("highvane on {}\nOpenSceneGraph on {}\n", stage.renderer().device().name, context.name());

    tools::Subject subject{.camera = *path};
    tools::add_input(subject.scene, world, request.input,
                     [](const std::string& warning) { fmt::print(stderr, "warning: {}\n", warning); });
    stage.show(std::move(subject));
    Peer peer(world, *path);

    // Each keeps its best round, since whatever else the machine does only adds time.
    double ours = std::numeric_limits<double>::infinity(), theirs = ours;
    for (int round = 1; round <= rounds; ++round) {
        const double their_ms = mean_ms(request.frames, [&](double time) { peer.draw(time); });
        stage.reset(options);  // A new view knows nothing of the round before.
        const double our_ms = mean_ms(request.frames, [&](double time) { stage.draw(time); });
        fmt::print("round {}: OpenSceneGraph {:.2f} ms, highvane {:.2f} ms\n", round, their_ms, our_ms);
        theirs = std::min(theirs, their_ms);
        ours = std::min(ours, our_ms);
    }
    fmt::print("best:    OpenSceneGraph {:.2f} ms, highvane {:.2f} ms, ratio {:.2f}\n", theirs, ours, theirs / ours);
    std::fflush(stdout);

    const Image last = stage.view().read_color();
    if (request.folder) {
        save_png(last, *request.folder / "highvane.png");
        save_png(peer.read_color(), *request.folder / "osg.png");
    }
    options.preset = Preset::reference;
    stage.reset(options);
    stage.draw((request.frames - 1) / tools::frames_per_second);
    const tools::Difference difference = tools::compare(stage.view().read_color(), last);
    fmt::print(
        "highvane's last frame is {} to its reference picture: blocks are off by {:.2f} of 255, {:.2f}% by much\n",
        difference.alike() ? "alike" : "NOT alike", difference.block_mean, 100 * difference.changed_blocks);
    std::fflush(stdout);
    return difference.alike();
}

}  // namespace
}  // namespace highvane::race

int main(int argc, char** argv) try {
    return highvane::race::run(highvane::race::request_of({argv + 1, argv + argc})) ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "race: %s\n", error.what());
    return 2;
}
