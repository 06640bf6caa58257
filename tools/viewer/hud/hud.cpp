#include "viewer/hud/hud.h"

#include "viewer/hud/panels.h"
#include "viewer/hud/widgets.h"

#include <algorithm>
#include <cfloat>

namespace highvane::tools::viewer {

Hud::Hud(Session& session, Window& window)
    : session_(session),
      window_(window),
      context_(ImGui::CreateContext(), ImGui::DestroyContext),
      painter_(session.stage.renderer(), *ImGui::GetIO().Fonts) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    apply_style();
    vulkan::set_pass(session.stage.view(), vulkan::PassPoint::after_tone_mapping,
                     [this](const vulkan::PassContext& pass) {
                         if (!session_.photographing()) painter_.paint(*ImGui::GetDrawData(), pass);
                     });
}

Hud::~Hud() {
    vulkan::set_pass(session_.stage.view(), vulkan::PassPoint::after_tone_mapping, {});
}

bool Hud::update(const Input& input, double seconds, float scale) {
    ImGuiIO& io = ImGui::GetIO();
    const auto [width, height] = session_.stage.view().size();
    io.DisplaySize = {static_cast<float>(width) / scale, static_cast<float>(height) / scale};
    io.DeltaTime = std::max(static_cast<float>(seconds), FLT_EPSILON);
    io.MousePos = input.cursor ? ImVec2(input.cursor->x / scale, input.cursor->y / scale) : ImVec2(-FLT_MAX, -FLT_MAX);
    io.MouseWheel = input.wheel;
    std::ranges::copy(input.buttons, io.MouseDown);

    ImGui::NewFrame();
    float lift = 0;
    if (session_.hud_shown && !session_.source.name().empty()) {
        frame_panel(session_, history_);
        control_panel(session_, window_);
        lift = playback_panels(session_);
    }
    status_panels(session_, lift);
    ImGui::Render();
    return io.WantCaptureMouse;
}

void Hud::add_to_graph(const FrameSample& frame) {
    constexpr std::size_t graph_frames = 140;
    if (history_.size() == graph_frames) history_.erase(history_.begin());
    history_.push_back(frame);
}

}  // namespace highvane::tools::viewer
