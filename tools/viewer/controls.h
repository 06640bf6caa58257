// Turns the mouse and the movement keys into steering and clicks.
#pragma once

#include "viewer/input.h"
#include "viewer/pilot.h"

namespace highvane::tools::viewer {

class Controls {
public:
    struct Gesture {
        Steering steering{};
        std::optional<Vec2> click{};  ///< In pixels.
    };

    struct Frame {
        double seconds = 0;  ///< Since the one before.
        Size size{};
        Pilot::Mode mode = Pilot::Mode::orbit;
        bool over_hud = false;  ///< No drag starts there, and the wheel is the HUD's.
    };

    Gesture read(const Input& input, const Frame& frame);

private:
    struct Drag {
        Button button = Button::left;
        Vec2 unspent{};  ///< A hand shakes a little during a click, so the first few pixels are held back.
        bool moving = false;
    };

    std::optional<Drag> drag_;
};

}  // namespace highvane::tools::viewer
