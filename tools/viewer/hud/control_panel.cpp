#include "viewer/hud/panels.h"

#include "viewer/hud/widgets.h"
#include "viewer/setting_values.h"
#include "viewer/shortcuts.h"

#include <fmt/format.h>

#include <cmath>

namespace highvane::tools::viewer {
namespace {

constexpr float control_width = 150;

void show_buttons(Session& session) {
    const Settings& settings = session.stage.renderer().settings();
    for (Key key = '1'; const char* name : {"reference", "exact", "default"}) {
        Settings preset = settings;
        preset.apply(preset_named(name));
        key_button(session, name, key++, preset == settings);
        ImGui::SameLine();
    }
    key_button(session, "Reload", 'L');
    key_button(session, "Freeze culling", 'X', session.frozen.has_value());
    ImGui::SameLine();
    key_button(session, "Screenshot", 'P');
    ImGui::SameLine();
    key_button(session, session.recorder ? "Save path" : "Record", 'R', session.recorder.has_value());
}

void show_camera(Session& session) {
    Pilot& pilot = session.pilot;
    key_button(session, pilot.mode == Pilot::Mode::fly ? "Flying" : "Orbiting", tab_key);
    ImGui::SameLine();
    key_button(session, "Frame all", 'F');

    Choices names;
    for (const CameraPath& path : session.stage.subject().cameras) names.push_back(path.name);
    const bool follows = pilot.path() && !pilot.path()->name.empty();
    if (const auto index =
            names.empty() ? std::nullopt : choose("camera", follows ? pilot.path()->name : "(free)", names))
        session.follow_camera(*index);

    float fov = pilot.camera().fov;
    if (ImGui::SliderFloat("field of view", &fov, 5, 120, pilot.camera().height ? "orthographic" : "%.0f"))
        pilot.set_fov(fov);
    if (pilot.mode == Pilot::Mode::fly)
        ImGui::SliderFloat("speed", &pilot.speed, 0.01F, 1000, "%.2f m/s", ImGuiSliderFlags_Logarithmic);
    const auto [x, y, z] = pilot.camera().position;
    text(fmt::format("at {:.2f}, {:.2f}, {:.2f}", x, y, z), dim_color);
}

/// Each of these gives the value that the user chose in this frame.
std::optional<std::string> edit(const char* name, const std::string& value, const Choices& choices) {
    if (choices == Choices{"on", "off"}) {
        bool on = value == "on";
        if (!ImGui::Checkbox(name, &on)) return {};
        return on ? "on" : "off";
    }
    const auto index = choose(name, value, choices);
    return index ? std::optional(choices[*index]) : std::nullopt;
}

std::optional<std::string> edit(const char* name, const std::string& value, const NumberRange& range) {
    constexpr float longest_even_range = 100;
    float number = std::stof(value);
    const bool long_range = range.most - range.least > longest_even_range;
    if (!ImGui::SliderFloat(name, &number, range.least, range.most, range.whole ? "%.0f" : "%.2f",
                            long_range ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None))
        return {};
    return range.whole ? fmt::to_string(std::llround(number)) : fmt::to_string(number);
}

void show_settings(Session& session, bool quality) {
    static const auto values = [] {
        std::vector<std::variant<Choices, NumberRange>> all;
        for (const SettingInfo& info : setting_table()) all.push_back(values_of(info));
        return all;
    }();
    for (std::size_t index = 0; index < values.size(); ++index) {
        const SettingInfo& info = setting_table()[index];
        if ((info.kind == SettingKind::quality) != quality) continue;
        const std::string name(info.name);
        const std::string value = session.stage.renderer().settings().get(name);
        const auto edited =
            std::visit([&](const auto& each) { return edit(name.c_str(), value, each); }, values[index]);
        tip(fmt::format("{}{}", info.kind == SettingKind::lossy ? "Lossy. " : "", info.meaning));
        if (edited) session.set(name, *edited);
    }
}

void show_present_mode(Window& window) {
    const Choices modes{"vsync", "mailbox", "immediate"};
    if (const auto mode = choose("presenting", modes[static_cast<std::size_t>(window.present_mode())], modes))
        window.set_present_mode(static_cast<PresentMode>(*mode));
}

void show_help() {
    const auto row = [](std::string_view keys, std::string_view meaning) {
        constexpr float second_column = 92;
        text(keys, accent_color);
        ImGui::SameLine(second_column);
        text(meaning);
    };
    row("Click", "Identify");
    row("Drag", "Orbit, or look in flight");
    row("Right drag", "Look");
    row("Shift drag", "Pan; so does middle drag");
    row("Wheel", "Zoom, or speed in flight");
    row("WASD Q E", "Move; Shift hurries");
    for (const Shortcut& shortcut : shortcuts()) row(key_name(shortcut.key), shortcut.meaning);
    row("Ctrl Q", "Quit");
}

}  // namespace

void control_panel(Session& session, Window& window) {
    const Panel panel("Controls", {.anchor = {1, 0}});
    if (!panel) return;
    ImGui::PushItemWidth(control_width);
    show_buttons(session);
    if (ImGui::CollapsingHeader("Switches")) show_settings(session, false);
    if (ImGui::CollapsingHeader("Quality and debug views")) {
        show_settings(session, true);
        show_present_mode(window);
    }
    if (ImGui::CollapsingHeader("Camera", ImGuiTreeNodeFlags_DefaultOpen)) show_camera(session);
    if (ImGui::CollapsingHeader("Mouse and keys")) show_help();
    ImGui::PopItemWidth();
}

}  // namespace highvane::tools::viewer
