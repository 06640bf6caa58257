#include "viewer/viewer.h"

#include "measure/refuse.h"
#include "viewer/shortcuts.h"

namespace highvane::tools::viewer {
namespace {

/// The pause between frames while there is nothing to see, or a load has better use for the cores.
constexpr double rest_seconds = 0.05;

}  // namespace

Viewer::Viewer(Display& display, Session& session)
    : display_(display),
      session_(session),
      window_(display.open_for(session.stage.renderer())),
      hud_(session, window_) {}

void Viewer::run() {
    Notices::log("opened a window on " + session_.stage.renderer().device().name);
    for (bool visible = true; !display_.closed();) {
        take_load();
        const bool busy = visible && !session_.source.status() && !session_.source.name().empty();
        const Input input = display_.poll(busy ? 0 : rest_seconds);
        const Stopwatch since_updates;
        const double seconds = lap();
        visible = fit();
        if (!visible) continue;
        obey(input, seconds);
        show(since_updates);
    }
}

void Viewer::begin_timing() {
    while (!take_load()) {
        display_.poll(rest_seconds);
        draw_at(0);
    }
    window_.set_present_mode(PresentMode::immediate);
}

FrameSample Viewer::draw_at(double time) {
    const Stopwatch since_updates;
    display_.poll();
    if (display_.closed() || !fit()) refuse("the window was closed or minimised before the timed run ended");
    session_.timeline.time = time;
    // Past its end the path holds still, as it does for `bench`.
    const CameraPath& path = session_.stage.subject().camera;
    session_.pilot.follow({path.name, path.at(time)});
    hud_.update({}, lap(), display_.hud_scale());
    return show(since_updates);
}

bool Viewer::fit() {
    window_.resize(display_.size());
    View& view = session_.stage.view();
    const Size size = window_.size();
    if (size != view.size()) {
        view.resize(size);
        Notices::log(fmt::format("resized to {}x{}", size.width, size.height));
    }
    return size.width > 0 && size.height > 0;
}

bool Viewer::take_load() {
    if (!session_.take_load()) return false;
    display_.set_title(session_.source.name() + " - highvane");
    hud_.clear_graph();
    lap();
    return true;
}

void Viewer::obey(const Input& input, double seconds) {
    const Size size = session_.stage.view().size();
    const bool over_hud = hud_.update(input, seconds, display_.hud_scale());
    const auto [steering, click] = controls_.read(input, {seconds, size, session_.pilot.mode, over_hud});
    // Before anything moves, so that it hits what the user saw.
    if (click) session_.identify(*click);
    session_.pilot.steer(steering);
    session_.advance(seconds);
    if (const Shortcut* shortcut = input.key ? shortcut_for(*input.key) : nullptr) shortcut->act(session_);
    if (input.dropped) session_.source.open(*input.dropped, size);
}

FrameSample Viewer::show(const Stopwatch& since_updates) {
    FrameSample sample = session_.draw(since_updates);
    const Stopwatch presenting;
    window_.present(session_.stage.view());
    session_.stage.renderer().wait();
    sample.present_ms = presenting.milliseconds();
    hud_.add_to_graph(sample);
    return sample;
}

double Viewer::lap() {
    return std::exchange(since_lap_, {}).milliseconds() / 1000;
}

}  // namespace highvane::tools::viewer
