// An input that is loaded and ready to draw. Every command that draws starts from one.
#pragma once

#include <highvane/renderer.h>

#include "measure/input.h"
#include "measure/process.h"
#include "measure/report.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace highvane::tools {

/// Frame `i` of any run shows the time `i / frames_per_second`.
inline constexpr double frames_per_second = 30;

struct StageOptions {
    InputOptions input{};
    CameraOptions camera{};
    RendererOptions renderer{};
    ViewOptions view{};
    Preset preset = Preset::standard;
    /// Names and values, applied after the preset.
    std::vector<std::pair<std::string, std::string>> settings{};
    /// What `Report::load_ms` counts from.
    Stopwatch since_start{};
};

class Stage {
public:
    using Warn = std::function<void(const std::string&)>;

    /// Loads the input while the device starts. If both fail, the input's Error is the one thrown.
    static Stage open(const StageOptions& options, const Warn& warn);

    /// Draws the input as it is at `time`, in seconds, and waits for the device.
    FrameSample draw(double time);
    [[nodiscard]] Report report(std::span<const Trial> trials);

    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const CameraPath& camera() const { return camera_; }
    /// In the input's order.
    [[nodiscard]] std::span<const InstanceId> instances() const { return instances_; }

private:
    Stage(Scene scene, std::vector<InstanceId> instances, CameraPath camera, Renderer renderer,
          const StageOptions& options);

    Scene scene_;
    std::vector<InstanceId> instances_;
    CameraPath camera_;
    Renderer renderer_;
    View view_;
    double load_ms_ = 0;
    std::optional<double> first_frame_ms_;
};

/// Adds `world` to `scene`, passes its warnings on, and puts `name` in front of any Error.
std::vector<InstanceId> add_input(Scene& scene, World world, const std::string& name, const Stage::Warn& warn);

}  // namespace highvane::tools
