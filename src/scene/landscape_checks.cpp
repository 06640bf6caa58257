#include "scene/landscape_checks.h"

#include "scene/checks.h"
#include "scene/limits.h"

#include <algorithm>
#include <numbers>

namespace highvane::scene {
namespace {

constexpr double least_length = 1e-6;

void check_rule(const GroundRule& rule) {
    if (rule.slope) check_interval("slope", *rule.slope, 0, 90);
    if (rule.height) check_interval("height", *rule.height, -largest, largest);
    if (!rule.mask) return;
    within([] { return std::string("mask"); }, [&] { check_texture(*rule.mask); });
    if (rule.mask->format != PixelFormat::rgba8) fail("its mask must be rgba8");
}

void check_samples(const TerrainEdit& values) {
    const std::size_t count = std::size_t{values.samples.width} * values.samples.height;
    const auto check_count = [&](std::string_view name, std::size_t given) {
        if (given != 0 && given != count) fail("it has {} {} for {} samples", given, name, count);
    };
    check_count("heights", values.heights.size());
    check_count("colors", values.colors.size());
    check_count("holes", values.holes.size());
    const auto odd = std::ranges::find_if(values.heights, [](float height) { return !(std::abs(height) <= largest); });
    if (odd != values.heights.end())
        check_range(fmt::format("heights[{}]", odd - values.heights.begin()), *odd, -largest);
    for (const Vec3& color : values.colors) check_each("a colour", color, 0, 1);
}

}  // namespace

void check(std::span<const TerrainLayer> layers) {
    if (layers.size() > max_terrain_layers)
        fail("it has {} layers, which is past the limit of {}", layers.size(), max_terrain_layers);
    for (const TerrainLayer& layer : layers) {
        within([&] { return fmt::format("layers[{}]", &layer - layers.data()); },
               [&] {
                   for (const SharedImage& image : {layer.color, layer.normal, layer.roughness_map}) {
                       if (image) check_texture(*image);
                   }
                   check_each("tint", layer.tint);
                   check_range("roughness", layer.roughness, 0, 1);
                   check_range("tile", layer.tile, least_length);
                   check_range("slope_blend", layer.slope_blend, 0, 90);
                   check_range("height_blend", layer.height_blend);
                   check_range("mottling", layer.mottling, 0, 1);
                   check_rule(layer.where);
               });
    }
}

void check(const Terrain& terrain, const Space& space) {
    within([&] { return named("terrain", terrain.name); },
           [&] {
               const auto [width, height] = terrain.samples;
               if (std::min(width, height) < 2 || std::max(width, height) > max_terrain_samples)
                   fail("it has {}x{} samples, and each side must have from 2 to {}", width, height,
                        max_terrain_samples);
               check(Transform{.position = terrain.corner}, space);
               check_each("size", terrain.size, least_length, world_reach_metres * space.units_per_metre);
               if (terrain.heights.empty()) fail("it has no heights");
               check_samples({{}, terrain.samples, terrain.heights, terrain.colors, terrain.holes});
               check(terrain.layers);
           });
}

void check(const TerrainEdit& edit, const Terrain& terrain) {
    within([&] { return named("terrain", terrain.name); },
           [&] {
               if (std::uint64_t{edit.first.x} + edit.samples.width > terrain.samples.width ||
                   std::uint64_t{edit.first.y} + edit.samples.height > terrain.samples.height) {
                   fail("{}x{} samples at {},{} reach past its {}x{}", edit.samples.width, edit.samples.height,
                        edit.first.x, edit.first.y, terrain.samples.width, terrain.samples.height);
               }
               check_samples(edit);
           });
}

void check(const Scatter& scatter, bool model_has_skeleton, const Space& space) {
    within([&] { return named("scatter", scatter.name); },
           [&] {
               if (model_has_skeleton) fail("its model has a skeleton; only static models can be scattered");
               check_range("density", scatter.density, 0, max_scatter_density);
               check_rule(scatter.where);
               check_interval("scale", scatter.scale, least_length, largest);
               if (scatter.distance)
                   check_range("distance", *scatter.distance, least_length, world_reach_metres * space.units_per_metre);
               check_range("sway", scatter.sway, 0, 1);
               check_each("tint", scatter.tint);
               check_range("tint_variation", scatter.tint_variation, 0, 1);
           });
}

void check_crowding(const Scatter& scatter, double area, const Space& space) {
    constexpr double most_within_distance = 4e6;
    constexpr double most_in_all = 20e6;
    if (scatter.distance) area = std::min(area, std::numbers::pi * *scatter.distance * *scatter.distance);
    const double plants = scatter.density * area / (space.units_per_metre * space.units_per_metre);
    const double most = scatter.distance ? most_within_distance : most_in_all;
    if (plants <= most) return;
    fail("{}: its density of {} puts {:.0f} plants {}, which is past the limit of {:.0f}; lower it, or {}",
         named("scatter", scatter.name), scatter.density, plants,
         scatter.distance ? "within its distance" : "on the terrain", most,
         scatter.distance ? "its distance" : "give it a distance");
}

void check(const Water& water, const Space& space) {
    within([&] { return named("water", water.name); },
           [&] {
               check(Transform{.position = water.corner}, space);
               check_each("size", water.size, least_length, world_reach_metres * space.units_per_metre);
               check_each("color", water.color);
               check_range("clarity", water.clarity, least_length);
               check_range("wave_length", water.wave_length, least_length);
               check_range("wave_slope", water.wave_slope, 0, 1);
           });
}

}  // namespace highvane::scene
