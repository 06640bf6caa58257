// The method by which frames are timed.
#pragma once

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

/// Draws time 0 three times to settle the caches, then times `frames` frames.
Trial run_trial(const DrawFrame& draw, std::uint32_t frames);

}  // namespace highvane::tools
