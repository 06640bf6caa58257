#include "render/water/mirror.h"

#include "render/constants.h"

namespace highvane::render {

Shot Mirror::mirrored(const Shot& shot) const {
    // Depth is measured from the plane, and has no digits left if the eye lies in it.
    constexpr double least_height_metres = 0.05;
    const glm::dvec3 up = up_vector(shot.scene.space);
    const double above = level_ ? dot(shot.eye.position, up) - *level_ : 0;
    const glm::dmat3 flip = glm::dmat3(1) - 2.0 * outerProduct(up, up);
    Eye eye = shot.eye;
    eye.position -= up * (2 * above);
    eye.axes = flip * eye.axes;
    eye.size = {(eye.size.width + 1) / 2, (eye.size.height + 1) / 2};
    if (!level_) eye.layers = 0;
    const Reflection reflection{
        shot.eye.position, {up, -max(above, least_height_metres * shot.scene.space.units_per_metre)}, &gate_};
    return {shot.scene, shot.day, settings_, shot.camera, eye, eye, shot.time, {}, {}, shot.transparent, reflection};
}

void Mirror::plan(gpu::Frame& frame, const Shot& shot, Tables& tables, std::optional<double> level) {
    level_ = level;
    settings_ = shot.settings;
    settings_.msaa = 1;
    settings_.local_shadows = 0;
    settings_.occlusion_culling = false;
    settings_.depth_prepass = DepthPrepass::off;
    gate_.reserve(frame.device(), sizeof(Gate));
    visibility_.plan(frame, mirrored(shot), tables, {});
}

void Mirror::draw(gpu::Frame& frame, const Shot& shot, const Tables& tables, const EnvironmentMaps& environment) {
    const Shot seen = mirrored(shot);
    targets_.prepare(frame.device(), seen, tables, {{.size = seen.eye.size, .transparent = true}});
    LightSelection lights = select_lights(seen, tables);
    if (!level_) lights.groups.clear();
    const FrameConstants constants =
        constants_of(seen, tables, environment, {}, clusters_.bin(frame, seen, tables, lights, {}));
    frame.replace<FrameConstants>(constants_, {&constants, 1});
    visibility_.cull(frame, seen, tables, no_transients_, false);
    const gpu::Texture no_maps;
    SurfacePasses(frame, seen,
                  {tables, environment, no_maps, no_maps, lights, clusters_, constants_, visibility_, targets_})
        .draw_opaque(Prepass::none);
}

}  // namespace highvane::render
