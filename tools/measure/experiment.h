// Times the same frames in several ways, by turns, so that the machine's drift falls on all alike.
#pragma once

#include "measure/bench.h"
#include "measure/progress.h"

#include <span>
#include <string_view>
#include <vector>

namespace highvane::tools {

struct Schedule {
    std::uint32_t frames = 0;
    std::uint32_t trials = 0;
    double start = 0;  ///< In seconds.

    /// For each variant, with those that warm up.
    [[nodiscard]] std::uint64_t frames_drawn() const { return std::uint64_t{trials} * (frames + warm_up_frames); }
};

struct Variant {
    Settings settings{};
    Size size{};
};

struct Timed {
    FrameSummary summary{};
    std::vector<double> trial_ms{};
    Image last_picture{};

    [[nodiscard]] double mean(std::uint64_t Counters::* counter) const {
        return summary.per_frame(summary.counters.*counter);
    }
};

/// It leaves the stage with the settings that it had, and with a plain new view of the same size.
std::vector<Timed> run_by_turns(Stage& stage, std::span<const Variant> variants, const Schedule& schedule,
                                ProgressBar& progress);

/// A frame's time in three parts.
struct Bound {
    double cpu_ms = 0;
    double geometry_ms = 0;  ///< All of the device's time that does not follow the size of the picture.
    double pixels_ms = 0;

    /// Of the largest.
    [[nodiscard]] std::string_view name() const;
};

/// What one variant gave.
struct BoundPoint {
    double frame_ms = 0;
    double cpu_ms = 0;
    double pixels = 0;
    double triangles = 0;
};

/// A smaller picture also gets simpler meshes. `other_detail` has the size of `small`, and shows what those saved.
Bound split_frame(const BoundPoint& full, const BoundPoint& small, const BoundPoint& other_detail);

/// Draws the frames as they are, at half the width and height, and so again with `lod` the other way.
Bound measure_bound(Stage& stage, const Schedule& schedule);

}  // namespace highvane::tools
