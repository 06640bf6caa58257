// Draws a view's water over its opaque surfaces. The device decides from the depth pyramid where any is seen, and what
// is not seen costs next to nothing.
#pragma once

#include "render/water/bodies.h"
#include "render/water/mirror.h"

namespace highvane::render {

class WaterPasses {
public:
    /// Before poses are worked out, since a reflection may show others.
    void plan(gpu::Frame& frame, const Shot& shot, Tables& tables);
    /// `world` is what the opaque surfaces were drawn with.
    void draw(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world);

private:
    /// Null if it has none.
    [[nodiscard]] const Mirror* mirror_of(const SeenWater& body) const;
    [[nodiscard]] const gpu::Buffer& gate_of(const SeenWater& body) const;
    void open_gates(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world);
    void shade(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world);
    void place(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world);
    [[nodiscard]] std::vector<gpu::Use> gate_uses(gpu::Access access) const;
    /// Calls `prepare(body)` before each is drawn. With none, it only makes sure of the pipeline.
    template <class Prepare>
    void draw_bodies(gpu::Commands& commands, const Shot& shot, const gpu::PipelineDescription& pipeline,
                     const Prepare& prepare) const;

    std::vector<SeenWater> bodies_;
    std::vector<Mirror> mirrors_;  ///< Empty in a scene without water.
    gpu::Buffer gate_;             ///< For the bodies that have no mirror.
    gpu::Texture ripples_;
    gpu::Texture shaded_;
};

}  // namespace highvane::render
