// What a run of frames cost, reduced to the figures that are reported.
#pragma once

#include <highvane/cache.h>
#include <highvane/math.h>
#include <highvane/settings.h>
#include <highvane/statistics.h>

#include "measure/inference.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace highvane::tools {

struct FrameSample {
    double frame_ms = 0;  ///< From the frame's scene updates until the device is idle.
    double cpu_ms = 0;    ///< The part of that before submission.
    FrameStatistics statistics{};
    double present_ms = 0;  ///< In a window, the further time until the picture was handed to the display.
    double start_ms = 0;    ///< From the start of the program.
};

/// The timed frames of one pass along the camera's path.
using Trial = std::vector<FrameSample>;

struct Distribution {
    double mean = 0;
    double sd = 0;   ///< The sample deviation of the trials' means; 0 with one trial.
    double p50 = 0;  ///< Percentiles are by nearest rank, over the frames of all trials.
    double p99 = 0;
    double max = 0;
};

struct NamedCounter {
    const char* name;
    std::uint64_t Counters::* member;
};

inline constexpr std::array named_counters{
    NamedCounter{"draw_calls", &Counters::draw_calls},
    NamedCounter{"indirect_commands", &Counters::indirect_commands},
    NamedCounter{"dispatches", &Counters::dispatches},
    NamedCounter{"pipeline_binds", &Counters::pipeline_binds},
    NamedCounter{"triangles", &Counters::triangles},
    NamedCounter{"instances_drawn", &Counters::instances_drawn},
    NamedCounter{"lights_visible", &Counters::lights_visible},
    NamedCounter{"cluster_light_indices", &Counters::cluster_light_indices},
    NamedCounter{"shadow_lights", &Counters::shadow_lights},
    NamedCounter{"cells_visible", &Counters::cells_visible},
    NamedCounter{"sprite_draws", &Counters::sprite_draws},
    NamedCounter{"upload_bytes", &Counters::upload_bytes},
    NamedCounter{"pipelines_built", &Counters::pipelines_built},
    NamedCounter{"resource_binds", &Counters::resource_binds},
    NamedCounter{"raster_changes", &Counters::raster_changes},
};

struct NamedLookups {
    const char* name;
    CacheLookups CacheStatistics::* member;
};

inline constexpr std::array named_lookups{
    NamedLookups{"images", &CacheStatistics::images},
    NamedLookups{"meshes", &CacheStatistics::meshes},
    NamedLookups{"mips", &CacheStatistics::mips},
    NamedLookups{"impostors", &CacheStatistics::impostors},
};

/// The milliseconds a frame of one stage or pass.
struct NamedTime {
    std::string name{};
    Sample ms{};
};

/// All 0 if none has the name.
Sample time_named(std::span<const NamedTime> times, std::string_view name);

struct FrameSummary {
    std::size_t frames = 0;  ///< In each trial.
    std::size_t trials = 0;
    Distribution frame_ms{};
    Distribution cpu_ms{};
    Distribution present_ms{};  ///< All 0 without a window.
    std::vector<NamedTime> stage_ms{};
    std::vector<NamedTime> pass_ms{};
    /// These two are sums over every frame; `per_frame` turns a figure of theirs into a mean.
    Counters counters{};
    std::vector<PassStatistics> passes{};

    template <class Number>
    [[nodiscard]] double per_frame(Number sum) const {
        return static_cast<double>(sum) / static_cast<double>(frames * trials);
    }
};

/// Takes at least one trial, all with the same number of frames, and that at least one.
FrameSummary summarize(std::span<const Trial> trials);

struct Report {
    std::string device{};
    Size size{};
    Settings settings{};
    double load_ms = 0;  ///< From the start of the program until it was ready to draw.
    double first_frame_ms = 0;
    std::uint64_t peak_resident_bytes = 0;
    std::uint64_t device_bytes = 0;
    std::uint64_t peak_device_bytes = 0;  ///< These two are the most after any frame.
    std::uint64_t dropped_bytes = 0;
    FrameSummary summary{};
    std::optional<CacheStatistics> cache{};
};

}  // namespace highvane::tools
