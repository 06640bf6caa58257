// What culling hands to a pass, whether the CPU or the device did the work.
#pragma once

#include "gpu/commands.h"
#include "render/tables/transients.h"

#include <cstdint>
#include <span>

namespace highvane::render {

/// Commands that one call draws. A batch without any stands for parts that are out of sight: the pass then only makes
/// sure of their pipeline, so that turning to face them builds none.
struct Batch {
    BatchKey key;
    std::uint32_t first = 0;
    std::uint32_t most = 0;
    std::uint32_t tally = 0;
    /// It is so near that its pixels cost more than its vertices. Back faces, which are mostly hidden, then go last.
    bool close = false;
    bool ends_part = false;            ///< Of a long run of vertices, after which their pixels can be begun.
    std::uint32_t effects_behind = 0;  ///< For an overlay: how many of the view's effects are drawn before it.
};

/// The buffers that batches refer to.
struct DrawBuffers {
    gpu::Buffer records;
    gpu::Buffer commands;
    gpu::Buffer tallies;
};

struct DrawList {
    std::span<const Batch> batches;
    const DrawBuffers* buffers = nullptr;
    std::uint32_t first_tally = 0;
    std::uint32_t first_command = 0;
    /// If there are any, each is a draw call of its own, and only the records are on the device.
    std::span<const gpu::DrawCommand> direct{};
    const VertexBuffers* transients = nullptr;  ///< What `transient_page` stands for.
};

}  // namespace highvane::render
