#include "viewer/hud/widgets.h"

#include "viewer/shortcuts.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools::viewer {

void apply_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.FramePadding = {5, 2};
    style.ItemSpacing = {6, 3};
    style.ScrollbarSize = 10;
    style.ScrollbarRounding = 0;
    style.AntiAliasedLinesUseTex = false;  // That needs a filtered font.
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(IM_COL32(20, 23, 29, 253), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(IM_COL32(36, 42, 53, 255),
          {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_Header, ImGuiCol_FrameBg});
    paint(IM_COL32(52, 62, 80, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(76, 92, 120, 255), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive});
    paint(IM_COL32(160, 105, 35, 255),
          {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(accent_color, {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
}

Panel::Panel(const char* title, const Place& place, ImGuiWindowFlags flags, bool* open) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 room{std::max(screen.x - 2 * hud_margin, 1.F), std::max(screen.y - 2 * hud_margin, 1.F)};
    const float width = std::min(place.width, room.x);
    ImGui::SetNextWindowPos({hud_margin + room.x * place.anchor.x, hud_margin + room.y * place.anchor.y - place.lift},
                            ImGuiCond_Always, place.anchor);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    if (std::string_view(title).starts_with("##")) flags |= ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoCollapse;
    // In a small window the panels would hide the picture, so they start folded.
    if ((flags & ImGuiWindowFlags_NoCollapse) == 0) ImGui::SetNextWindowCollapsed(room.x < 3 * width, ImGuiCond_Once);
    unfolded_ = ImGui::Begin(title, open, flags | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
}

void text(std::string_view words) {
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

void wrapped(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view words, float inset) {
    ImGui::SameLine();
    const float width = ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - inset - width);
    text(words);
}

void tip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(panel_width);
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void key_button(Session& session, const char* label, Key key, bool lit) {
    const Shortcut& shortcut = *shortcut_for(key);
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor();
    tip(fmt::format("{} ({})", shortcut.meaning, key_name(key)));
    if (pressed) shortcut.act(session);
}

std::optional<std::size_t> choose(const char* label, std::string_view current, std::span<const std::string> names) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec4 box{corner.x, corner.y, corner.x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight(),
                     corner.y + ImGui::GetFrameHeight()};
    std::optional<std::size_t> chosen;
    if (ImGui::BeginCombo(label, "", ImGuiComboFlags_HeightLarge)) {
        for (std::size_t index = 0; index < names.size(); ++index) {
            const float left = ImGui::GetCursorPosX();
            if (ImGui::Selectable(fmt::format("##{}", index).c_str(), names[index] == current)) chosen = index;
            ImGui::SameLine(left);
            text(names[index]);
        }
        ImGui::EndCombo();
    }
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), {box.x + padding.x, box.y + padding.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), current.data(),
                                        current.data() + current.size(), 0, &box);
    return chosen;
}

}  // namespace highvane::tools::viewer
