// The viewer's main loop, which joins a session to a window.
#pragma once

#include "viewer/controls.h"
#include "viewer/display.h"
#include "viewer/hud/hud.h"
#include "viewer/session.h"

namespace highvane::tools::viewer {

class Viewer {
public:
    /// Both must outlive it.
    Viewer(Display& display, Session& session);

    /// Obeys the user until the window is closed.
    void run();

    /// Shows the progress bar until the input is loaded, and then stops waiting for the display's refresh.
    /// @throws Error, as does `draw_at`, if the window is closed.
    void begin_timing();
    /// Shows the frame for a time on the camera's path, with the HUD, and ignores the user.
    FrameSample draw_at(double time);

private:
    /// Fits the view to the window. @returns whether it has an area.
    bool fit();
    bool take_load();
    void obey(const Input& input, double seconds);
    FrameSample show(const Stopwatch& since_updates);
    /// The seconds since the last call.
    double lap();

    Display& display_;
    Session& session_;
    Window window_;
    Hud hud_;
    Controls controls_;
    Stopwatch since_lap_;
};

}  // namespace highvane::tools::viewer
