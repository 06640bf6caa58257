// The few controls and the look that the HUD's panels share. Text is never taken for a format or a label's id.
#pragma once

#include "viewer/input.h"

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

namespace highvane::tools::viewer {

class Session;

inline constexpr float hud_margin = 8;
inline constexpr float panel_width = 300;
inline constexpr ImU32 accent_color = IM_COL32(255, 190, 90, 255);
inline constexpr ImU32 dim_color = IM_COL32(150, 160, 175, 255);
inline constexpr ImU32 alarm_color = IM_COL32(255, 120, 110, 255);

void apply_style();

/// Holds a panel open while it lives. It is as tall as what it holds, as far as the window allows.
class Panel {
public:
    struct Place {
        ImVec2 anchor{};  ///< From 0,0 for the window's top left corner to 1,1.
        float width = panel_width;
        float lift = 0;  ///< Moves it up.
    };

    /// A title that starts with ## is not shown. One that is shown has an arrow that folds the panel away.
    Panel(const char* title, const Place& place, ImGuiWindowFlags flags = 0, bool* open = nullptr);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { ImGui::End(); }

    explicit operator bool() const { return unfolded_; }

private:
    bool unfolded_;
};

void text(std::string_view words);
void text(std::string_view words, ImU32 color);
void wrapped(std::string_view words, ImU32 color);
/// On the same line, ending `inset` before its right edge.
void right_aligned(std::string_view words, float inset = 0);
/// For the last control, while the cursor is over it.
void tip(std::string_view words);

/// Does what `key` does, and names that key in its tip. `lit` shows that what it turns on is on.
void key_button(Session& session, const char* label, Key key, bool lit = false);
/// A drop-down list that shows `current`. @returns what was chosen in this frame.
std::optional<std::size_t> choose(const char* label, std::string_view current, std::span<const std::string> names);

}  // namespace highvane::tools::viewer
