// `highvane bench`: repeated timed passes along the camera's path.
#include "cli/commands.h"

#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "measure/bench.h"

#include <fmt/format.h>

namespace highvane::tools {

ExitStatus run(const BenchCommand& command) {
    OutputCheck check(command.stage.input);
    check.json(command.json);
    if (command.last_picture) check.file(*command.last_picture);

    Stage stage = Stage::open(command.stage, warn);
    const std::uint32_t frames = command.frames ? *command.frames : frames_along(stage.camera());
    std::vector<Trial> trials;
    while (trials.size() < command.trials) {
        if (command.trials > 1)
            fmt::print(stderr, "trial {} of {}, {} frames\n", trials.size() + 1, command.trials, frames);
        trials.push_back(run_trial(stage, frames));
    }

    const Report report = stage.report(trials);
    if (command.last_picture) save_png(stage.view().read_color(), *command.last_picture);
    publish(command.json, report_json(report), report_text(report));
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
