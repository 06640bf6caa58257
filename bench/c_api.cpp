// Times a world along its first camera through the C++ API and the C API: c_api WORLD.world.json [TRIALS [FRAMES]]
//
// Each has its own scene and renderer, and is timed as `highvane bench` does it. They take turns frame by frame, and in
// going first, so that whatever else the machine does falls on both alike.
#include <highvane/error.h>
#include <highvane/highvane.h>

#include "measure/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace {

using namespace highvane;
using namespace highvane::tools;

void check(hv_status status) {
    if (status != HV_OK) throw Error(hv_last_error());
}

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object, class Create, class... Arguments>
Owned<Object> make(const Create& create, void (*destroy)(Object*), Arguments... arguments) {
    Object* object = nullptr;
    check(create(arguments..., &object));
    return {object, destroy};
}

/// What a Stage does, through the C API alone.
class StageInC {
public:
    explicit StageInC(const char* path) : asset_(make(hv_load_world, hv_world_asset_destroy, path, nullptr)) {
        check(hv_scene_add_world_asset(scene_.get(), asset_.get(), nullptr, nullptr));
        check(hv_world_asset_data(asset_.get(), &world_));
        if (world_.camera_count == 0) throw Error(fmt::format("{}: it has no camera", path));
        check(hv_renderer_prepare(renderer_.get(), scene_.get(), view_.get()));
        check(hv_renderer_wait(renderer_.get()));
    }

    FrameSample draw(double time) {
        const Stopwatch stopwatch;
        hv_camera camera;
        hv_camera_init(&camera, sizeof camera);
        check(hv_camera_path_at(&world_.cameras[0], time, &camera));
        check(hv_renderer_render(renderer_.get(), scene_.get(), view_.get(), &camera, time, nullptr));
        check(hv_renderer_wait(renderer_.get()));
        return {.frame_ms = stopwatch.milliseconds()};
    }

    bool shows(const Image& expected) {
        hv_image picture{sizeof picture};
        check(hv_view_read_color(view_.get(), &picture));
        return std::ranges::equal(std::span(picture.bytes, picture.byte_count), expected.bytes);
    }

private:
    Owned<hv_world_asset> asset_;
    hv_world world_{sizeof world_};
    Owned<hv_scene> scene_ = make(hv_scene_create, hv_scene_destroy, nullptr);
    Owned<hv_renderer> renderer_ = make(hv_renderer_create, hv_renderer_destroy, nullptr);
    Owned<hv_view> view_ = make(hv_view_create, hv_view_destroy, renderer_.get(), nullptr);
};

void run(const char* path, std::size_t trials, std::uint32_t most_frames) {
    if (trials == 0 || most_frames == 0) throw Error("it needs at least one trial and one frame");
    StageInC in_c(path);
    Stage in_cpp =
        Stage::open({.input = {.name = path}}, [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    const std::uint32_t frames = std::min(frames_along(in_cpp.subject().camera), most_frames);

    std::vector<Trial> c(trials);
    std::vector<Trial> cpp(trials);
    for (std::size_t trial = 0; trial < trials; ++trial) {
        for (int untimed = 0; untimed < 3; ++untimed) {
            in_cpp.draw(0);
            in_c.draw(0);
        }
        for (std::uint32_t frame = 0; frame < frames; ++frame) {
            const double time = frame / frames_per_second;
            const bool c_first = (trial + frame) % 2 == 0;
            if (c_first) c[trial].push_back(in_c.draw(time));
            cpp[trial].push_back(in_cpp.draw(time));
            if (!c_first) c[trial].push_back(in_c.draw(time));
        }
    }
    if (!in_c.shows(in_cpp.view().read_color())) throw Error("the two drew different pictures");

    fmt::print("{} trials of {} frames on {}\n", trials, frames, in_cpp.renderer().device().name);
    const auto report = [](const char* name, std::span<const Trial> runs) {
        const Distribution ms = summarize(runs).frame_ms;
        fmt::print("{:3}  {:.2f} ms a frame, sd {:.2f}, p50 {:.2f}, p99 {:.2f}\n", name, ms.mean, ms.sd, ms.p50,
                   ms.p99);
        return ms.mean;
    };
    const double cpp_ms = report("C++", cpp);
    fmt::print("C against C++: {:+.2f}%\n", 100 * (report("C", c) / cpp_ms - 1));
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw Error("usage: c_api WORLD.world.json [TRIALS [FRAMES]]");
        run(argv[1], argc > 2 ? std::stoul(argv[2]) : 5,
            argc > 3 ? static_cast<std::uint32_t>(std::stoul(argv[3])) : max_frames);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
