#include "measure/bench.h"

#include "measure/refuse.h"

#include <cmath>

namespace highvane::tools {

std::uint32_t frames_along(const CameraPath& path) {
    constexpr std::uint32_t frames_without_path = 60;
    if (path.duration() <= 0) return frames_without_path;
    const double frames = std::round(path.duration() * frames_per_second) + 1;
    if (frames > max_frames) {
        refuse(R"(camera "{}": its path is longer than {} frames; give --frames)", path.name, max_frames);
    }
    return static_cast<std::uint32_t>(frames);
}

Trial run_trial(const DrawFrame& draw, std::uint32_t frames, double start, ProgressBar& progress) {
    for (std::uint32_t frame = 0; frame < warm_up_frames; ++frame) {
        draw(start);
        progress.step();
    }
    Trial trial;
    trial.reserve(frames);
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        trial.push_back(draw(start + frame / frames_per_second));
        progress.step();
    }
    return trial;
}

}  // namespace highvane::tools
