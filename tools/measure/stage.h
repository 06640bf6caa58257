// An input that is loaded and ready to draw. Every command that draws starts from one.
#pragma once

#include <highvane/renderer.h>

#include "measure/process.h"
#include "measure/report.h"
#include "measure/subject.h"

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace highvane::tools {

/// Frame `i` of any run shows the time `i / frames_per_second`.
inline constexpr double frames_per_second = 30;
inline constexpr double longest_time = 1e9;

struct StageOptions {
    InputOptions input{};
    CameraOptions camera{};
    RendererOptions renderer{};
    ViewOptions view{};
    std::optional<Preset> preset{};
    /// Names and values, applied after the preset.
    std::vector<std::pair<std::string, std::string>> settings{};
    /// What `Report::load_ms` counts from.
    Stopwatch since_start{};
};

/// Applies the preset and the settings of `options`. @throws Error for a bad name or value.
Settings configured(Settings settings, const StageOptions& options);

/// Whether a frame waits for the streamed worlds that it should show, or goes on without them as a game's would.
enum class Streaming : std::uint8_t { waiting, live };

class Stage {
public:
    /// Loads the input while the device starts. If both fail, the input's Error is the one thrown.
    static Stage open(const StageOptions& options, const Warn& warn);
    /// With nothing to show yet.
    Stage(Renderer renderer, const StageOptions& options);

    /// Takes a new view and the settings of `options`, as a new stage on the same device would have.
    void reset(const StageOptions& options);
    /// Uploads `subject` and builds its pipelines. If that fails, the one before it stays.
    void show(Subject subject);

    /// Draws the input as it is at `time`, in seconds, and waits for the device.
    FrameSample draw(double time);
    /// The same through any camera, for a frame whose time counts from `since_updates`.
    FrameSample draw(const Camera& camera, double time, const FrameExtras& extras = {},
                     const Stopwatch& since_updates = {});
    /// As a frame of a trial, in which only those at time 0 wait for streamed worlds.
    FrameSample draw_timed(double time);
    [[nodiscard]] Report report(std::span<const Trial> trials);

    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] View& view() { return view_; }
    [[nodiscard]] Subject& subject() { return subject_; }

    Streaming streaming = Streaming::waiting;
    Warn warn = [](const std::string&) {};  ///< Gets the warnings of streamed worlds.

private:
    Subject subject_;
    Renderer renderer_;
    View view_;
    Settings device_defaults_;
    Cache cache_;
    Stopwatch since_start_;
    double load_ms_ = 0;
    std::uint64_t peak_device_bytes_ = 0;
    std::uint64_t dropped_bytes_ = 0;
    std::optional<double> first_frame_ms_;
};

}  // namespace highvane::tools
