// One world file, drawn through the C++ API and the C API.
//
// Each has its own scene and renderer, and is timed as `highvane bench` does it. They take turns frame by frame, and in
// going first, so that whatever else the machine does falls on both alike.
#pragma once

#include <highvane/error.h>
#include <highvane/highvane.h>

#include "measure/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace highvane::bench {

inline void check(hv_status status) {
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
    explicit StageInC(const tools::StageOptions& options)
        : asset_(make(hv_load_world, hv_world_asset_destroy, options.input.name.c_str(), nullptr)) {
        const hv_view_options view{sizeof view, {options.view.size.width, options.view.size.height}};
        view_ = make(hv_view_create, hv_view_destroy, renderer_.get(), &view);
        for (const auto& [name, value] : options.settings)
            check(hv_renderer_set(renderer_.get(), name.c_str(), value.c_str()));
        const hv_instance_id* ids = nullptr;
        std::size_t count = 0;
        check(hv_scene_add_world_asset(scene_.get(), asset_.get(), &ids, &count));
        instances.assign(ids, ids + count);
        check(hv_world_asset_data(asset_.get(), &world_));
        if (world_.camera_count == 0) throw Error(fmt::format("{}: it has no camera", options.input.name));
        check(hv_renderer_prepare(renderer_.get(), scene_.get(), view_.get()));
        check(hv_renderer_wait(renderer_.get()));
    }

    void draw(double time) {
        hv_camera camera;
        hv_camera_init(&camera, sizeof camera);
        check(hv_camera_path_at(&world_.cameras[0], time, &camera));
        check(hv_renderer_render(renderer_.get(), scene_.get(), view_.get(), &camera, time, nullptr));
        check(hv_renderer_wait(renderer_.get()));
    }

    bool shows(const Image& expected) {
        hv_image picture{sizeof picture};
        check(hv_view_read_color(view_.get(), &picture));
        return std::ranges::equal(std::span(picture.bytes, picture.byte_count), expected.bytes);
    }

    hv_scene* scene() { return scene_.get(); }

    std::vector<hv_instance_id> instances;

private:
    Owned<hv_world_asset> asset_;
    hv_world world_{sizeof world_};
    Owned<hv_scene> scene_ = make(hv_scene_create, hv_scene_destroy, nullptr);
    Owned<hv_renderer> renderer_ = make(hv_renderer_create, hv_renderer_destroy, nullptr);
    Owned<hv_view> view_{nullptr, hv_view_destroy};
};

/// The frames of each, after a few that are not timed.
inline std::array<tools::Trial, 2> take_turns(const std::array<std::function<void(double)>, 2>& draws,
                                              std::uint32_t frames) {
    for (std::uint32_t untimed = 0; untimed < 2 * tools::warm_up_frames; ++untimed) draws.at(untimed % 2)(0);
    std::array<tools::Trial, 2> trials;
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        for (const std::uint32_t which : {frame % 2, 1 - frame % 2}) {
            const tools::Stopwatch stopwatch;
            draws.at(which)(frame / tools::frames_per_second);
            trials.at(which).push_back({.frame_ms = stopwatch.milliseconds()});
        }
    }
    return trials;
}

inline void print_warning(const std::string& line) {
    fmt::print(stderr, "{}\n", line);
}

}  // namespace highvane::bench
