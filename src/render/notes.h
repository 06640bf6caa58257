// Gathers one frame's statistics while it is recorded.
#pragma once

#include <highvane/statistics.h>

#include <chrono>
#include <span>
#include <string_view>

namespace highvane::render {

/// Its clock runs from when it is made.
class FrameNotes {
public:
    /// Names the CPU's work since the last stage ended.
    void end_stage(std::string_view name);
    /// Adds what the device did. `runs` follow one another without a gap.
    void add_passes(std::span<const PassStatistics> runs);

    FrameStatistics statistics;

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace highvane::render
