// The method by which frames are timed.
#pragma once

#include "measure/progress.h"
#include "measure/stage.h"

#include <cstdint>
#include <functional>

namespace highvane::tools {

/// Over nine hours at 30 frames a second. Each frame's figures are kept in memory until the run ends.
inline constexpr std::uint32_t max_frames = 1'000'000;

/// The frames that cover `path` from time 0 to its last key, or two seconds' worth if it does not move.
/// @throws Error if they are more than `max_frames`.
std::uint32_t frames_along(const CameraPath& path);

/// Draws the frame for a time in seconds, and waits for the device.
using DrawFrame = std::function<FrameSample(double)>;

inline constexpr std::uint32_t warm_up_frames = 3;

/// Draws the time `start` a few times to settle the caches, then times `frames` frames from there on.
/// Each frame is a step of `progress`.
Trial run_trial(const DrawFrame& draw, std::uint32_t frames, double start, ProgressBar& progress);

}  // namespace highvane::tools
