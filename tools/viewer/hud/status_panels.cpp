#include "viewer/hud/panels.h"

#include "viewer/hud/widgets.h"

#include <cmath>

namespace highvane::tools::viewer {
namespace {

const Panel::Place middle_place{.anchor = {0.5F, 0.5F}, .width = 440};

void progress_panel(const Loading::Status& status) {
    const Panel panel("##progress", middle_place, ImGuiWindowFlags_NoInputs);
    text(status.step);
    if (status.share) return ImGui::ProgressBar(*status.share);
    // How much there is to read is not known yet, so a block goes to and fro.
    ImGui::ProgressBar(0, {-1, 0}, "");
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float block = (high.x - low.x) / 5;
    const float left = low.x + 2 * block * (1 - static_cast<float>(std::cos(ImGui::GetTime() * 3)));
    ImGui::GetWindowDrawList()->AddRectFilled({left, low.y}, {left + block, high.y},
                                              ImGui::GetColorU32(ImGuiCol_PlotHistogram));
}

void failure_panel(Notices& notices) {
    bool open = true;
    if (const Panel panel("Error", middle_place, ImGuiWindowFlags_NoCollapse, &open); panel)
        wrapped(notices.failure(), alarm_color);
    if (!open) notices.dismiss();
}

}  // namespace

void status_panels(Session& session, float lift) {
    if (const auto status = session.source.status()) {
        progress_panel(*status);
    } else if (!session.notices.failure().empty()) {
        failure_panel(session.notices);
    } else if (session.source.name().empty()) {
        const Panel panel("##welcome", middle_place, ImGuiWindowFlags_NoInputs);
        text("Drop a .gltf, .glb or .world.json file here.");
    }

    const auto& lines = session.notices.recent();
    if (lines.empty() || !session.hud_shown) return;
    const Panel panel("##notices", {.anchor = {0.5F, 1}, .width = 600, .lift = lift}, ImGuiWindowFlags_NoInputs);
    for (const Notices::Line& line : lines) wrapped(line.text, accent_color);
}

}  // namespace highvane::tools::viewer
