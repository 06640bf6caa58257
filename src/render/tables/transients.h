// The meshes that a host submits for one frame alone. They bypass the tables and are drawn with the ordered parts.
#pragma once

#include <highvane/renderer.h>

#include "render/tables/tables.h"

#include <span>
#include <vector>

namespace highvane::render {

/// The BatchKey::page of all transient meshes.
inline constexpr std::uint32_t transient_page = no_index;

class Transients {
public:
    struct Loose {
        BatchKey key;
        ItemRow item;
        ChunkRow chunk;
    };

    /// Replaces those of the last frame. They must have been checked.
    void update(gpu::Frame& frame, const Shot& shot, Tables& tables);

    [[nodiscard]] std::span<const Loose> items() const { return items_; }
    [[nodiscard]] const VertexBuffers& buffers() const { return buffers_; }

private:
    std::vector<Loose> items_;
    VertexBuffers buffers_;
};

}  // namespace highvane::render
