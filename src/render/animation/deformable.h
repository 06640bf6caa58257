// What skinning and morphing need of a mesh, on the device and here.
#pragma once

#include "assets/mesh/prepare.h"
#include "render/animation/posed.h"
#include "render/tables/heap.h"

#include <span>

namespace highvane::render {

class Deformable {
public:
    Deformable(gpu::Frame& frame, Heap& heap, assets::PreparedMesh prepared);

    /// Sets the members of `part` that say where the mesh's own data is.
    void describe(PosedPart& part, bool skinned) const;
    /// How many of the first vertices are in use, with or without levels of detail.
    [[nodiscard]] std::uint32_t vertex_count(bool all_levels) const;

    /// The reference for the vertex stage. `palette` is empty if the part is not skinned.
    void deform(std::span<const glm::mat4> palette, std::span<const float> weights,
                std::span<VertexVectors> result) const;

private:
    Mesh mesh_;
    std::uint32_t influence_count_;
    std::uint32_t full_level_vertices_ = 0;
    Heap::Block influences_;
    Heap::Block deltas_;
};

}  // namespace highvane::render
