#include "viewer/controls.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace highvane::tools::viewer {

Controls::Gesture Controls::read(const Input& input, const Frame& frame) {
    constexpr float shake_pixels = 4;
    constexpr float hurry = 4;
    // After a stall, such as a load, a held key should not throw the camera far.
    constexpr double longest_step = 0.25;

    const float seconds = static_cast<float>(std::min(frame.seconds, longest_step)) * (input.shift ? hurry : 1);
    const auto axis = [&](Key more, Key less) {
        return (input.held.contains(more) ? seconds : 0) - (input.held.contains(less) ? seconds : 0);
    };
    Gesture gesture{
        {.wheel = frame.over_hud ? 0 : input.wheel, .travel = {axis('D', 'A'), axis('E', 'Q'), axis('W', 'S')}}};

    if (!drag_) {
        if (input.pressed && !frame.over_hud) drag_ = Drag{*input.pressed};
        return gesture;
    }
    auto& [button, unspent, moving] = *drag_;
    unspent = {unspent.x + input.motion.x, unspent.y + input.motion.y};
    moving = moving || std::hypot(unspent.x, unspent.y) > shake_pixels;
    if (moving) {
        const bool pans = button == Button::middle || (button == Button::left && input.shift && input.held.empty());
        const bool orbits = button == Button::left && frame.mode == Pilot::Mode::orbit;
        const auto height = static_cast<float>(frame.size.height);
        const auto kind = pans ? &Steering::pan : orbits ? &Steering::orbit : &Steering::look;
        gesture.steering.*kind = {unspent.x / height, unspent.y / height};
        unspent = {};
    }
    if (input.released == button) {
        if (button == Button::left && !moving) gesture.click = input.cursor;
        drag_.reset();
    }
    return gesture;
}

}  // namespace highvane::tools::viewer
