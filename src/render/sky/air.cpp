#include "render/sky/air.h"

#include "render/cells/sight.h"

#include <limits>
#include <numbers>

namespace highvane::render {
namespace {

static_assert(environment_backdrop == static_cast<uint>(Backdrop::environment) &&
              sky_backdrop == static_cast<uint>(Backdrop::sky));

constexpr double sky_height_metres = 2000;
/// The optical depth at which fog.glsl has nothing left.
constexpr double opaque_depth = 5.6;

vec2 in_noise(const glm::dvec3& on_ground, double cells_a_unit) {
    return mod(glm::dvec2(on_ground.x, on_ground.z) * cells_a_unit, double{noise_period});
}

void set_sky(AirConstants& air, const Shot& shot) {
    constexpr double cloud_metres = 1500;
    constexpr double ragged_edge_metres = 120;
    // Wind is faster aloft, and a sky that stands still looks painted.
    constexpr double cloud_pace = 4;
    const Space& space = shot.scene.space;
    const scene::SkyLook& sky = shot.day.sky;
    const glm::dvec3 blown = scene::to_ground(glm::dvec3(to_glm(shot.scene.lighting.wind)) * shot.time, space);
    air.backdrop = static_cast<uint>(backdrop_of(shot));
    air.toward_sun = sky.toward_sun;
    air.zenith = sky.zenith;
    air.horizon = to_glm(shot.day.lighting.background);
    air.glow = sky.glow;
    air.night = sky.night;
    air.overcast = sky.overcast;
    air.cloud_light = {sky.cloud_light, 0};
    air.cloud_shade = {sky.cloud_shade, 0};
    air.cloud_drift = in_noise(-blown, cloud_pace / (cloud_metres * space.units_per_metre));
    air.noise_scale = static_cast<float>(1 / (ragged_edge_metres * space.units_per_metre));
    air.noise_origin =
        in_noise(scene::to_ground(shot.eye.position, space), 1 / (ragged_edge_metres * space.units_per_metre));
}

}  // namespace

Backdrop backdrop_of(const Shot& shot) {
    const Lighting& lighting = shot.scene.lighting;
    if (lighting.environment && lighting.environment->background) return Backdrop::environment;
    return lighting.sky ? Backdrop::sky : Backdrop::color;
}

const Water* water_around(const Shot& shot) {
    if (shot.sight != nullptr && shot.sight->eye_realm != 0) return nullptr;
    const glm::dvec3 eye = scene::to_ground(shot.true_eye(), shot.scene.space);
    const Water* around = nullptr;
    double nearest = std::numeric_limits<double>::infinity();
    shot.scene.waters.for_each([&](WaterId, const Water& water) {
        const glm::dvec3 within = eye - scene::to_ground(to_glm(water.corner), shot.scene.space);
        const bool inside = within.x >= 0 && within.z >= 0 && within.x <= water.size.x && within.z <= water.size.y;
        if (!inside || within.y >= 0 || -within.y >= nearest || (water.layers & shot.camera.layers) == 0) return;
        nearest = -within.y;
        around = &water;
    });
    return around;
}

void set_air(FrameConstants& constants, const Shot& shot) {
    constexpr double most_thinning = 40;
    const Space& space = shot.scene.space;
    const glm::dvec3 up = up_vector(space);
    const double height = dot(shot.true_eye(), up);
    const auto sky_height = static_cast<float>(sky_height_metres * space.units_per_metre);
    AirConstants& air = constants.air = {
        .vertical = up, .ceiling = 1e30F, .eye_drop = static_cast<float>(height - dot(shot.eye.position, up))};
    set_sky(air, shot);

    if (const Water* water = water_around(shot)) {
        const vec3 daylight =
            constants.ambient +
            constants.sun_light * (max(dot(constants.toward_sun, air.vertical), 0.0F) / std::numbers::pi_v<float>);
        constants.fog_color = to_glm(water->color) *
                              (daylight + (shot.environment_lit() ? shot.scene.lighting.environment->intensity : 0));
        // Light from above has already crossed the water, so a diver sees further than a look from the shore suggests.
        air.density = 0.5F / water->clarity;
        air.ceiling = static_cast<float>(dot(to_glm(water->corner), up) - height);
        air.sky_height = sky_height;
        return;
    }
    const std::optional<Fog>& fog = shot.day.lighting.fog;
    if (!fog) return;
    constants.fog_color = to_glm(fog->color);
    if (!fog->density) {
        constants.fog_start = fog->start;
        constants.fog_slope = 1 / max(fog->end - fog->start, 1e-12F);
        return;
    }
    air.thinning = fog->thinning_height ? 1 / *fog->thinning_height : 0;
    air.density =
        *fog->density *
        static_cast<float>(std::exp(clamp((fog->base - height) * air.thinning, -most_thinning, most_thinning)));
    if (backdrop_of(shot) == Backdrop::sky) air.sky_height = sky_height;
}

double fog_wall(const Shot& shot, const Groups& groups) {
    constexpr double none = std::numeric_limits<double>::infinity();
    const Lighting& lighting = shot.day.lighting;
    const std::optional<Fog>& fog = lighting.fog;
    // What is lost in fog still hides debug lines, and can still be picked.
    const bool depth_matters = shot.names_instances || shot.extras.pick || !shot.extras.lines.empty();
    if (!shot.settings.fog_culling || depth_matters || !fog || fog->thinning_height || shot.transparent ||
        groups.has(DrawLayer::background) || shot.settings.debug_view != DebugView::none ||
        water_around(shot) != nullptr)
        return none;
    const double wall = fog->density ? opaque_depth / *fog->density : fog->end;
    if (backdrop_of(shot) == Backdrop::color) return fog->color == lighting.background ? wall : none;
    const bool sky_is_lost = backdrop_of(shot) == Backdrop::sky && fog->density &&
                             wall <= sky_height_metres * shot.scene.space.units_per_metre;
    return sky_is_lost ? wall : none;
}

BackgroundRays rays_of(const Eye& eye) {
    const auto ray = [&](glm::dvec2 screen) -> vec3 {
        return eye.axes * (eye.point_at(screen, 2) - eye.point_at(screen, 1));
    };
    const vec3 middle = ray({0, 0});
    return {middle, 0, {ray({1, 0}) - middle, 0}, {ray({0, 1}) - middle, 0}};
}

}  // namespace highvane::render
