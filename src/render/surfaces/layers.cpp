#include "render/surfaces/layers.h"

#include "render/constants.h"
#include "render/sky/air.h"

namespace highvane::render {

void CameraLayers::draw_background(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world) {
    if (!world.tables.groups().has(DrawLayer::background)) return;
    const Shot seen = shot.of(DrawLayer::background);
    FrameConstants constants = constants_of(seen, world.tables, world.environment, {}, {});
    // Nothing shows through the fog under water.
    if (water_around(shot) == nullptr) constants.fog_slope = constants.air.density = 0;
    frame.replace<FrameConstants>(background_constants_, {&constants, 1});

    const gpu::Texture no_maps;
    const LightSelection no_lights;
    const LightClusters no_clusters;
    SurfacePasses(frame, seen,
                  {world.tables, world.environment, no_maps, no_maps, no_lights, no_clusters, background_constants_,
                   world.visibility, world.targets},
                  DrawLayer::background)
        .draw(Ordered::background);
}

void CameraLayers::draw_foreground(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world,
                                   const Cascades& cascades, const LocalShadows& local_shadows) {
    if (!world.tables.groups().has(DrawLayer::foreground)) return;
    const Shot seen = shot.of(DrawLayer::foreground);
    const LightSelection lights = select_lights(seen, world.tables);
    LocalLightConstants lists = foreground_clusters_.bin(frame, seen, world.tables, lights, local_shadows.shadows());
    local_shadows.describe(lists);
    const FrameConstants constants =
        constants_of(seen, world.tables, world.environment, first_cascade_only(cascades.constants), lists);
    frame.replace<FrameConstants>(foreground_constants_, {&constants, 1});

    SurfacePasses(frame, seen,
                  {world.tables, world.environment, world.sun_maps, world.local_maps, lights, foreground_clusters_,
                   foreground_constants_, world.visibility, world.targets},
                  DrawLayer::foreground)
        .draw(Ordered::foreground);
}

}  // namespace highvane::render
