// `highvane view`: a window with a free camera and a HUD, or a timed run in one.
#include "cli/commands.h"

#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "cli/timing.h"
#include "measure/refuse.h"
#include "viewer/viewer.h"

namespace highvane::tools {
namespace {

void show_in_window(viewer::Display& display, viewer::Session& session, const Timing* timing) {
    viewer::Viewer viewer(display, session);
    if (timing == nullptr) return viewer.run();
    viewer.begin_timing();
    const Report report =
        session.stage.report(time_path(session.stage, *timing, [&](double time) { return viewer.draw_at(time); }));
    publish(timing->json, report_json(report), report_text(report));
}

}  // namespace

ExitStatus run(const ViewCommand& command) {
    const Timing& timing = command.timing;
    const bool timed = timing.frames || timing.trials || timing.json;
    if (timed && command.stage.input.name.empty()) refuse("a timed run needs an INPUT");
    OutputCheck(command.stage.input).json(timing.json);
    if (!command.folder.empty()) OutputCheck::folder(command.folder);
    configured({}, command.stage);

    viewer::Display display(command.stage.view.size);
    RendererOptions renderer = command.stage.renderer;
    renderer.window_extensions = display.extensions();
    viewer::Session session(command, renderer);
    show_in_window(display, session, timed ? &timing : nullptr);
    if (session.recorder) session.toggle_recording();
    return validation_status(session.stage.renderer());
}

}  // namespace highvane::tools
