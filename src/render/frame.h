// One frame, pass by pass.
#pragma once

#include "render/lights/clusters.h"
#include "render/notes.h"
#include "render/post/targets.h"
#include "render/shadows/local_shadows.h"
#include "render/shadows/sun_shadows.h"
#include "render/sky/environment.h"
#include "render/sprites/canvas.h"
#include "render/surfaces/layers.h"
#include "render/tables/tables.h"
#include "render/visibility/visibility.h"
#include "render/water/passes.h"

namespace highvane::render {

/// What a renderer holds for one scene.
struct SceneResources {
    SceneResources(gpu::Device& device, const Space& space, const Cache& cache) : tables(device, space, cache) {}

    Tables tables;
    EnvironmentMaps environment;
    bool had_assets = false;
};

/// What a renderer holds for one view. None of it changes the next picture.
struct ViewResources {
    gpu::Buffer constants;
    Transients transients;
    Visibility visibility;
    SunShadows sun_shadows;
    LocalShadows local_shadows;
    LightClusters clusters;
    CameraLayers layers;
    WaterPasses water;
    gpu::Buffer lines;
    ViewTargets targets;
    Effects effects;
    Canvas canvas;
    std::uint64_t bytes_expected = 0;  ///< What `view_bytes` gave for its last frame.
};

/// `notes` must last until the frame is complete.
void draw_frame(gpu::Frame& frame, Shot shot, SceneResources& scene, ViewResources& view, const ViewSetup& setup,
                FrameNotes& notes);

}  // namespace highvane::render
