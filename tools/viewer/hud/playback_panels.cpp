#include "viewer/hud/panels.h"

#include "viewer/hud/widgets.h"

#include <fmt/format.h>

namespace highvane::tools::viewer {
namespace {

void selection_panel(Session& session, float lift) {
    constexpr float second_column = 76;
    bool open = true;
    if (const Panel panel("Selection", {.anchor = {1, 1}, .lift = lift}, ImGuiWindowFlags_NoCollapse, &open); panel) {
        for (const auto& [name, value] : session.selection->facts) {
            text(name, dim_color);
            ImGui::SameLine(second_column);
            wrapped(value, IM_COL32_WHITE);
        }
        key_button(session, "Orbit it", 'Z');
    }
    if (!open) session.selection.reset();
}

void show_clips(Session& session, const Performer& performer) {
    std::vector<std::string> names;
    for (const ClipId clip : performer.clips) {
        const std::string& name = session.stage.subject().scene.clip(clip).name;
        names.push_back(name.empty() ? fmt::format("clip {}", names.size()) : name);
    }
    if (const auto index = choose("##clip", names[performer.playing], names)) session.play_clip(*index);
    tip("Clip (N)");
}

float timeline_panel(Session& session) {
    constexpr float width = 600;
    constexpr float clips_width = 150;
    constexpr float speed_width = 70;
    // Scrolling textures and the like move too, so there is a timeline even if nothing has an end.
    constexpr double length_without_loop = 60;
    const Panel panel("##timeline", {.anchor = {0.5F, 1}, .width = width});
    Timeline& timeline = session.timeline;
    key_button(session, "|<", '0');
    ImGui::SameLine();
    key_button(session, "<", ',');
    ImGui::SameLine();
    key_button(session, timeline.playing ? "Pause" : "Play ", ' ');
    ImGui::SameLine();
    key_button(session, ">", '.');
    ImGui::SameLine();
    if (const std::optional<Performer> performer = session.performer()) {
        ImGui::SetNextItemWidth(clips_width);
        show_clips(session, *performer);
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(speed_width);
    ImGui::SliderFloat("##speed", &timeline.speed, 0.1F, 10, "%.1fx", ImGuiSliderFlags_Logarithmic);
    tip("Speed");
    ImGui::SameLine();

    const double known = session.loop_length();
    const double length = known > 0 ? known : length_without_loop;
    auto time = static_cast<float>(looped(timeline.time, length));
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##time", &time, 0, static_cast<float>(length), "%.2f s"))
        session.seek(std::min<double>(time, length));
    return ImGui::GetWindowHeight() + hud_margin;
}

}  // namespace

float playback_panels(Session& session) {
    const float height = timeline_panel(session);
    if (session.selection) selection_panel(session, height);
    return height;
}

}  // namespace highvane::tools::viewer
