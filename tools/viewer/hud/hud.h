// The panels over the picture, drawn in the view's last pass.
#pragma once

#include "viewer/hud/painter.h"
#include "viewer/input.h"
#include "viewer/session.h"

#include <memory>

struct ImGuiContext;

namespace highvane::tools::viewer {

class Hud {
public:
    /// Both must outlive it.
    Hud(Session& session, Window& window);
    Hud(const Hud&) = delete;
    Hud& operator=(const Hud&) = delete;
    ~Hud();

    /// Lays it out for the next frame, with each of its pixels `scale` wide. @returns whether the mouse is its own.
    bool update(const Input& input, double seconds, float scale);
    void add_to_graph(const FrameSample& frame);
    void clear_graph() { history_.clear(); }

private:
    Session& session_;
    Window& window_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Painter painter_;
    Trial history_;
};

}  // namespace highvane::tools::viewer
