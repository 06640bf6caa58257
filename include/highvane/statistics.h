// What a frame did. Every figure is counted or timed, never estimated.
#pragma once

#include <highvane/export.h>

#include <cstdint>
#include <string>
#include <vector>

namespace highvane {

struct HIGHVANE_API Counters {
    std::uint64_t draw_calls = 0;         ///< vkCmdDraw* calls.
    std::uint64_t indirect_commands = 0;  ///< The draws that indirect calls stood for.
    std::uint64_t dispatches = 0;
    std::uint64_t pipeline_binds = 0;
    std::uint64_t triangles = 0;
    std::uint64_t instances_drawn = 0;  ///< Each chunk of each part counts once in each view that draws it.
    std::uint64_t lights_visible = 0;
    std::uint64_t cluster_light_indices = 0;  ///< The lengths of all clusters' lists, added up.
    std::uint64_t shadow_lights = 0;
    std::uint64_t upload_bytes = 0;
    std::uint64_t pipelines_built = 0;
    std::uint64_t cells_visible = 0;  ///< Not counting the outside.
    std::uint64_t sprite_draws = 0;   ///< The draw calls for sprites. Those for particles are not among them.

    Counters& operator+=(const Counters& other);
};

struct PassStatistics {
    std::string name{};
    double gpu_ms = 0;  ///< 0 on a device that has no timestamps.
    Counters counters{};
};

struct FrameStatistics {
    std::uint64_t frame = 0;  ///< Counts the view's frames from 1; 0 until one has finished.
    double cpu_ms = 0;        ///< The time in Renderer::render before submission, less waiting for earlier frames.
    std::uint64_t poses_computed = 0;      ///< One for each model and pose that was in sight and had changed.
    Counters counters{};                   ///< Over all passes.
    std::vector<PassStatistics> passes{};  ///< In order; passes that share a name are added together.
};

}  // namespace highvane
