// The two layers that follow the camera. Each has its own eye, and so its own constants.
#pragma once

#include "render/shadows/local_shadows.h"
#include "render/surfaces/passes.h"

namespace highvane::render {

class CameraLayers {
public:
    /// `world` is what the world layer is drawn with.
    void draw_background(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world);
    void draw_foreground(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world,
                         const Cascades& cascades, const LocalShadows& local_shadows);

private:
    gpu::Buffer background_constants_;
    gpu::Buffer foreground_constants_;
    /// The world's own are cut along another lens, and start further away.
    LightClusters foreground_clusters_;
};

}  // namespace highvane::render
