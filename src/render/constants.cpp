#include "render/constants.h"

#include "render/cells/sight.h"
#include "render/sky/air.h"

#include <glm/gtc/matrix_transform.hpp>

namespace highvane::render {
namespace {

void set_scene_light(FrameConstants& constants, const Shot& shot) {
    const Lighting& lighting = shot.day.lighting;
    constants.toward_sun = constants.up;
    if (const Sun* sun = shot.sun()) {
        constants.toward_sun = -normalize(glm::dvec3(to_glm(sun->direction)));
        constants.sun_layers = sun->layers;
        constants.sun_light = to_glm(sun->color) * sun->intensity;
    }
    if (shot.sight != nullptr && shot.sight->sunless) constants.sun_layers = 0;
    if (lighting.source != LightSource::environment) constants.ambient = to_glm(lighting.ambient);
}

/// The rows that take a direction in the scene to one in the image, whose top is +Y.
std::array<vec4, 3> image_axes(const Environment& environment, const Space& space) {
    const glm::dmat4 upright = to_glm(Space{}.to({.up = space.up}));
    const glm::dmat4 to_scene = rotate(upright, glm::radians<double>(environment.yaw), glm::dvec3(0, 1, 0));
    return {to_scene[0], to_scene[1], to_scene[2]};
}

CellConstants cell_constants(const Shot& shot, const Tables& tables) {
    constexpr double skin_metres = 0.02;
    const Grid& grid = tables.items().grid();
    const ivec3 cell = grid.cell_of(shot.eye.position);
    return {.eye_cell = cell,
            .cell_size = static_cast<float>(grid.cell_size()),
            .eye_offset = grid.offset(shot.eye.position, cell),
            .skin = static_cast<float>(skin_metres * shot.scene.space.units_per_metre),
            .zones = tables.zones().rows().address(),
            .rooms = tables.rooms().rows().address(),
            .bands_a_pixel = float{opening_bands} / vec2(shot.eye.size.width, shot.eye.size.height),
            .eye_realm = shot.sight != nullptr ? shot.sight->eye_realm : 0};
}

}  // namespace

void upload_constants(gpu::Frame& frame, gpu::Buffer& buffer, FrameConstants constants, const Openings& openings) {
    const std::span<const std::byte> list = std::as_bytes(std::span(openings.list));
    buffer.reserve(frame.device(), sizeof constants + sizeof openings.bands + list.size());
    if (!list.empty()) {
        constants.cells.openings = buffer.address() + sizeof constants;
        frame.stage<OpeningBands>(buffer, sizeof constants, 1).front() = openings.bands;
        frame.upload(buffer, sizeof constants + sizeof openings.bands, list);
    }
    frame.stage<FrameConstants>(buffer, 0, 1).front() = constants;
}

FrameConstants constants_of(const Shot& shot, const Tables& tables, const EnvironmentMaps& environment,
                            const SunShadowConstants& shadow, const LocalLightConstants& lights) {
    const Eye& eye = shot.eye;
    const double rounds = std::floor(shot.time / seconds_a_round);
    FrameConstants constants{.toward_eye = eye.perspective() ? vec4(0, 0, 0, 1) : vec4(-eye.forward(), 0),
                             .forward = eye.forward(),
                             .exposure = shot.settings.exposure,
                             .right = eye.axes[0],
                             .time_rounds = static_cast<float>(rounds),
                             .up = eye.axes[1],
                             .time_rest = static_cast<float>(shot.time - rounds * seconds_a_round),
                             .shadow = shadow,
                             .lights = lights,
                             .instances = tables.items().instances().address()};
    set_scene_light(constants, shot);
    constants.cells = cell_constants(shot, tables);
    set_air(constants, shot);
    constants.to_clip = eye.to_clip();
    const double range = eye.far_plane - eye.near_plane;
    constants.depth_terms = eye.perspective() ? glm::dvec4(eye.near_plane * eye.far_plane, 0, eye.near_plane, range)
                                              : glm::dvec4(eye.far_plane, -range, 1, 0);
    if (const auto& source = shot.scene.lighting.environment) {
        constants.environment_intensity = source->intensity / environment.stored_scale();
        constants.environment_axes = image_axes(*source, shot.scene.space);
    }
    return constants;
}

}  // namespace highvane::render
