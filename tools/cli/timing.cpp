#include "cli/timing.h"

#include <fmt/format.h>

namespace highvane::tools {

Report time_path(Stage& stage, const Timing& timing, const DrawFrame& draw) {
    constexpr std::uint32_t usual_trials = 3;
    const std::uint32_t frames = timing.frames ? *timing.frames : frames_along(stage.subject().camera);
    const std::uint32_t count = timing.trials.value_or(usual_trials);
    std::vector<Trial> trials;
    while (trials.size() < count) {
        if (count > 1) fmt::print(stderr, "trial {} of {}, {} frames\n", trials.size() + 1, count, frames);
        trials.push_back(run_trial(draw, frames));
    }
    return stage.report(trials);
}

}  // namespace highvane::tools
