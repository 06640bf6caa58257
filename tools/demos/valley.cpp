#include "demos/valley.h"

#include "demos/valley_ground.h"
#include "demos/workshop.h"

namespace highvane::tools::demos {
namespace {

/// `lift` above the ground or the lake.
Position over_valley(vec2 place, float lift) {
    return {place.x, std::max(valley_height(place), 0.0F) + lift, place.y};
}

/// Where the ground first rises clear of the lake, going from its middle along `way`.
vec2 lakeside(vec2 way) {
    vec2 place{};
    while (valley_height(place) < 1.7F) place += way;
    return place;
}

void plant_valley(Workshop& shop, const SharedImage& woods) {
    const auto sow = [&](Piece& piece, Scatter scatter) {
        scatter.seed = static_cast<std::uint32_t>(shop.model_of(piece));
        shop.world.scatters.push_back({shop.model_of(piece), std::move(scatter)});
    };
    const GroundRule meadows{Interval{0, 30}, Interval{0.9F, tree_line}};
    sow(spruce, {.density = 0.009F,
                 .where = {Interval{0, 40}, Interval{3, tree_line}, woods},
                 .scale = {0.7F, 1.6F},
                 .tint_variation = 0.45F});
    sow(plane_tree, {.density = 0.0007F,
                     .where = {Interval{0, 25}, Interval{1.5F, 70}},
                     .scale = {1, 1.9F},
                     .tint_variation = 0.35F});
    sow(bush, {.density = 0.003F,
               .where = meadows,
               .scale = {0.5F, 1.4F},
               .distance = 400.0F,
               .sway = 0.08F,
               .tint = {0.17F, 0.3F, 0.05F},
               .tint_variation = 0.5F});
    sow(rock, {.density = 0.0012F,
               .where = {.height = Interval{-1.5F, 12}},
               .scale = {0.3F, 1.7F},
               .tint = {0.55F, 0.6F, 0.66F},
               .tint_variation = 0.4F});
    sow(grass, {.density = 2.2F,
                .where = meadows,
                .scale = {0.6F, 1.2F},
                .distance = 45.0F,
                .sway = 0.7F,
                .tint_variation = 0.35F,
                .casts_shadow = false});
    sow(flowers, {.density = 0.16F,
                  .where = meadows,
                  .scale = {0.7F, 1.2F},
                  .distance = 50.0F,
                  .sway = 0.5F,
                  .casts_shadow = false});
}

}  // namespace

World valley() {
    Workshop shop;
    World& world = shop.world;
    const SharedImage woods = valley_woods();
    world.terrains.push_back(valley_ground(woods));
    plant_valley(shop, woods);
    world.waters.push_back(
        {.corner = {-600, 0, -1200}, .size = {1200, 2400}, .wave_length = 3, .wave_slope = 0.05F, .name = "lake"});
    world.lighting = {.sun = Sun{.shadow_distance = 500.0F},
                      .fog = Fog{.density = 0.00016F, .thinning_height = 700.0F},
                      .sky = Sky{.hour = 8.8, .overcast = 0.4F},
                      .wind = {4, 0, 1.5F}};
    const auto path = [](std::string name, std::vector<CameraKey> keys) {
        const Camera camera{.position = keys.front().position,
                            .target = keys.front().target,
                            .fov = 50,
                            .near_plane = 0.2F,
                            .far_plane = 8000.0F};
        return CameraPath{std::move(name), camera, std::move(keys)};
    };
    const vec2 shore = lakeside({-0.36F, 1});
    world.cameras = {path("shore", {{0, over_valley(shore, 1.8F), {-110, 50, -300}},
                                    {4, over_valley(shore + vec2(-2, -8), 1.8F), {-60, 50, -300}}}),
                     path("flight", {{0, over_valley({-260, 760}, 90), {60, 60, -300}},
                                     {4, over_valley({-220, 640}, 90), {140, 60, -300}}})};
    return std::move(world);
}

}  // namespace highvane::tools::demos
