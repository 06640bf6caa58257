// The HUD's panels. Each is laid out anew in every frame, and acts on the session at once.
#pragma once

#include <highvane/window.h>

#include "viewer/session.h"

namespace highvane::tools::viewer {

/// The graph, the passes and the counters of `history`, whose last frame is the newest.
void frame_panel(Session& session, const Trial& history);
/// The camera, the settings and the help.
void control_panel(Session& session, Window& window);
/// Along the bottom: the selection and the animation controls. @returns the height that the controls take.
float playback_panels(Session& session);
/// Progress, failures and notices, the last of them `lift` above the bottom.
void status_panels(Session& session, float lift);

}  // namespace highvane::tools::viewer
