#include "viewer/hud/panels.h"

#include "viewer/hud/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools::viewer {
namespace {

/// Such as 1,234,567.
std::string grouped(double number) {
    std::string digits = fmt::format("{:.0f}", number);
    for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, 1, ',');
    return digits;
}

/// The last half second or so, since one frame's figures flicker too much to read.
FrameSummary recent_summary(const Trial& history) {
    constexpr double span_ms = 500;
    auto first = history.end();
    for (double ms = 0; first != history.begin() && ms < span_ms; ms += first->frame_ms + first->present_ms) --first;
    const Trial recent(first, history.end());
    return summarize({&recent, 1});
}

void show_graph(const Trial& history) {
    constexpr float graph_height = 48;
    std::vector<float> times;
    for (const FrameSample& frame : history) times.push_back(static_cast<float>(frame.frame_ms));
    const float top = std::ranges::max(times) * 1.5F;  // Leaves room for the label.
    ImGui::PlotLines("##times", times.data(), static_cast<int>(times.size()), 0, nullptr, 0, top,
                     {ImGui::GetContentRegionAvail().x, graph_height});
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText({corner.x + 4, corner.y + 1}, dim_color,
                                        fmt::format("slowest {:.1f} ms", std::ranges::max(times)).c_str());
}

void show_passes(const FrameSummary& summary) {
    constexpr float triangles_width = 80;
    constexpr ImU32 bar_color = IM_COL32(92, 64, 28, 255);
    text("pass", dim_color);
    right_aligned("ms", triangles_width);
    right_aligned("triangles");
    for (const PassStatistics& pass : summary.passes) {
        const double ms = summary.per_frame(pass.gpu_ms);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float length =
            ImGui::GetContentRegionAvail().x * static_cast<float>(std::min(ms / summary.frame_ms.mean, 1.0));
        ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + length, corner.y + ImGui::GetFontSize()},
                                                  bar_color);
        text(pass.name == "host_after_tone_mapping" ? "this HUD" : pass.name);
        right_aligned(fmt::format("{:.2f}", ms), triangles_width);
        right_aligned(grouped(summary.per_frame(pass.counters.triangles)));
    }
}

}  // namespace

void frame_panel(Session& session, const Trial& history) {
    const Panel panel("Frame", {.anchor = {0, 0}});
    if (!panel || history.empty()) return;
    const FrameSummary summary = recent_summary(history);
    const auto [width, height] = session.stage.view().size();
    text(fmt::format("{:.1f} ms", summary.frame_ms.mean), accent_color);
    ImGui::SameLine();
    text(fmt::format("{:.0f} fps", 1000 / (summary.frame_ms.mean + summary.present_ms.mean)));
    right_aligned(fmt::format("{}x{}", width, height));
    tip(session.stage.renderer().device().name);
    show_graph(history);
    text(fmt::format("cpu {:.2f} ms, presenting {:.1f} ms", summary.cpu_ms.mean, summary.present_ms.mean), dim_color);

    if (ImGui::CollapsingHeader("Counters", ImGuiTreeNodeFlags_DefaultOpen)) {
        for (const auto& [name, member] : named_counters) {
            text(name, dim_color);
            right_aligned(grouped(summary.per_frame(summary.counters.*member)));
        }
        text("device_memory_mib", dim_color);
        right_aligned(grouped(to_mib(session.stage.renderer().device_memory())));
    }
    if (ImGui::CollapsingHeader("Passes", ImGuiTreeNodeFlags_DefaultOpen)) show_passes(summary);
}

}  // namespace highvane::tools::viewer
