#include "cli/timing.h"

#include "measure/progress.h"

namespace highvane::tools {

std::vector<Trial> time_path(Stage& stage, const Timing& timing, const DrawFrame& draw) {
    constexpr std::uint32_t usual_trials = 3;
    const std::uint32_t frames = timing.frames ? *timing.frames : frames_along(stage.subject().camera);
    const std::uint32_t count = timing.trials.value_or(usual_trials);
    std::vector<Trial> trials;
    ProgressBar progress("timing", std::uint64_t{count} * (frames + warm_up_frames));
    while (trials.size() < count) trials.push_back(run_trial(draw, frames, 0, progress));
    return trials;
}

}  // namespace highvane::tools
