// `highvane bench`: repeated timed passes along the camera's path.
#include "cli/commands.h"

#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "cli/timing.h"

namespace highvane::tools {

ExitStatus run(const BenchCommand& command) {
    OutputCheck check(command.stage.input);
    check.json(command.timing.json);
    if (command.last_picture) check.file(*command.last_picture);

    Stage stage = Stage::open(command.stage, warn);
    const Report report = time_path(stage, command.timing, [&](double time) { return stage.draw(time); });
    if (command.last_picture) save_png(stage.view().read_color(), *command.last_picture);
    publish(command.timing.json, report_json(report), report_text(report));
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
