// What a frame did. Every figure is counted or timed, never estimated.
#pragma once

#include <highvane/export.h>
#include <highvane/handle.h>

#include <cstddef>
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
    std::uint64_t cells_visible = 0;   ///< Not counting the outside.
    std::uint64_t sprite_draws = 0;    ///< The draw calls for sprites. Those for particles are not among them.
    std::uint64_t resource_binds = 0;  ///< Of descriptor sets, and of vertex and index buffers.
    std::uint64_t raster_changes = 0;  ///< Each sets face culling, winding, depth writing and depth bias.

    Counters& operator+=(const Counters& other);
};

struct PassStatistics {
    std::string name{};
    double gpu_ms = 0;  ///< 0 on a device that has no timestamps.
    Counters counters{};
};

/// A stretch of a frame's work, counted from when that work began on the CPU or on the device.
struct TimeSpan {
    std::string name{};
    double start_ms = 0;
    double duration_ms = 0;
};

enum class DrawnKind : std::uint8_t {
    part,      ///< Of an instance.
    impostor,  ///< For a whole instance, or without one for a scattered plant.
    plant,     ///< A part of a scattered plant.
    terrain,
};

/// One chunk that the camera or a shadow map drew. A frame lists the camera's opaque ones in about the order of
/// drawing. It leaves out reflections, water, transient meshes, what cached shadows already held, and what occlusion
/// culling found hidden only after drawing it. A mesh that `static_merging` made counts as its first piece.
struct DrawnChunk {
    DrawnKind kind = DrawnKind::part;
    InstanceId instance{};
    std::size_t part = 0;   ///< Into the parts of the instance's model.
    MaterialId material{};  ///< Empty for impostors and terrain.
    bool shadow = false;    ///< It went into a shadow map: that of `light`, or if that is empty the sun's.
    LightId light{};
    std::uint32_t triangles = 0;
};

struct FrameStatistics {
    std::uint64_t frame = 0;  ///< Counts the view's frames from 1; 0 until one has finished.
    double cpu_ms = 0;        ///< The time in Renderer::render before submission, less waiting for earlier frames.
    std::uint64_t poses_computed = 0;      ///< One for each model and pose that was in sight and had changed.
    std::uint64_t dropped_bytes = 0;       ///< Of the scene's mips and levels of detail, to keep the memory budget.
    Counters counters{};                   ///< Over all passes.
    std::vector<PassStatistics> passes{};  ///< In order; passes that share a name are added together.
    std::vector<TimeSpan> cpu_stages{};    ///< The parts of `cpu_ms`.
    std::vector<TimeSpan> device_spans{};  ///< Each run of a pass, in order.
    std::vector<DrawnChunk> drawn{};       ///< Only with `FrameExtras::itemize`.
};

}  // namespace highvane
