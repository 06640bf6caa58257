#include "viewer/shortcuts.h"

#include "viewer/session.h"

#include <algorithm>

namespace highvane::tools::viewer {
namespace {

constexpr double one_frame = 1 / frames_per_second;

constexpr std::array shortcut_table{
    Shortcut{tab_key, "Orbit or fly", [](Session& s) { s.switch_mode(); }},
    Shortcut{'F', "Frame all", [](Session& s) { s.frame_all(); }},
    Shortcut{'Z', "Orbit the selection", [](Session& s) { s.face_selection(); }},
    Shortcut{'C', "Next camera", [](Session& s) { s.follow_next_camera(); }},
    Shortcut{' ', "Play or pause", [](Session& s) { s.toggle_playing(); }},
    Shortcut{',', "One frame back", [](Session& s) { s.seek(s.timeline.time - one_frame); }},
    Shortcut{'.', "One frame on", [](Session& s) { s.seek(s.timeline.time + one_frame); }},
    Shortcut{'0', "Back to time 0", [](Session& s) { s.timeline.time = 0; }},
    Shortcut{'N', "Next clip", [](Session& s) { s.play_next_clip(); }},
    Shortcut{'1', "Preset reference", [](Session& s) { s.apply_preset("reference"); }},
    Shortcut{'2', "Preset exact", [](Session& s) { s.apply_preset("exact"); }},
    Shortcut{'3', "Preset default", [](Session& s) { s.apply_preset("default"); }},
    Shortcut{'V', "Next debug view", [](Session& s) { s.show_next_debug_view(); }},
    Shortcut{'X', "Freeze culling, or thaw it", [](Session& s) { s.toggle_freeze(); }},
    Shortcut{'P', "Save a screenshot", [](Session& s) { s.save_screenshot(); }},
    Shortcut{'R', "Record a path, then save it", [](Session& s) { s.toggle_recording(); }},
    Shortcut{'L', "Reload", [](Session& s) { s.source.reload(); }},
    Shortcut{'H', "Hide or show the HUD", [](Session& s) { s.hud_shown = !s.hud_shown; }},
    Shortcut{escape_key, "Clear selection and error", [](Session& s) { s.dismiss(); }},
};

}  // namespace

std::span<const Shortcut> shortcuts() {
    return shortcut_table;
}

const Shortcut* shortcut_for(Key key) {
    const auto found = std::ranges::find(shortcut_table, key, &Shortcut::key);
    return found != shortcut_table.end() ? &*found : nullptr;
}

std::string key_name(Key key) {
    if (key == tab_key) return "Tab";
    if (key == escape_key) return "Esc";
    return key == ' ' ? "Space" : std::string(1, key);
}

}  // namespace highvane::tools::viewer
