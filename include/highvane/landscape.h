// Terrain, what grows on it, and water. All three lie level. Their first direction is +X, and their second is +Z, or -Y
// in a scene where Z is up. Lengths are in the scene's units.
//
//     const auto hills = scene.add_terrain({.size = {4000, 4000}, .samples = {1025, 1025}, .heights = heights});
//     scene.add_scatter({.model = pine, .density = 0.004F, .slope = Interval{0, 30}});
//     scene.add_water({.corner = {0, 40, 0}, .size = {4000, 4000}});
#pragma once

#include <highvane/image.h>
#include <highvane/instance.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace highvane {

inline constexpr std::uint32_t max_terrain_samples = 8193;
inline constexpr std::size_t max_terrain_layers = 32;
/// In plants a square metre.
inline constexpr float max_scatter_density = 100;

struct Interval {
    float low = 0, high = 0;
    bool operator==(const Interval&) const = default;
};

/// Where on the ground something applies: wherever all that is given holds.
struct GroundRule {
    std::optional<Interval> slope{};   ///< In degrees from level.
    std::optional<Interval> height{};  ///< In the world.
    /// rgba8, stretched over each terrain. Red is how much: 0 for none, and 255 for all.
    SharedImage mask{};
    bool operator==(const GroundRule&) const = default;
};

struct TerrainLayer {
    SharedImage color{};          ///< sRGB; multiplies `tint`.
    SharedImage normal{};         ///< Green points to the top of the image.
    SharedImage roughness_map{};  ///< Green multiplies `roughness`.
    Vec3 tint{1, 1, 1};
    float roughness = 1;
    float tile = 4;  ///< The length of one repeat. Repeats count from the world's origin, and so match across tiles.
    /// Where it covers the layers before it. The first layer needs none.
    GroundRule where{};
    /// The widths of its ragged edges, around each end of the two intervals.
    float slope_blend = 8;
    float height_blend = 10;
    /// From 0 to 1: how much lighter and darker its `color` is here and there, which hides that it repeats.
    float mottling = 0.5F;
    bool operator==(const TerrainLayer&) const = default;
};

/// A height field. Several serve as tiles: those that share a whole side, with the same samples along it, meet without
/// a crack or a seam in their light.
struct Terrain {
    Position corner{};  ///< Of the first sample, at a height of 0.
    Vec2 size{};        ///< From the first sample to the last.
    Size samples{};     ///< From 2 to `max_terrain_samples` each way.
    /// One for each sample, row by row. Each cell is two triangles, cut from its first sample to its last.
    std::vector<float> heights{};
    /// Each of these two is empty or as long as `heights`. Colours multiply the layers, and are from 0 to 1.
    std::vector<Vec3> colors{};
    std::vector<std::uint8_t> holes{};   ///< Not 0 takes away the cell that starts at the sample.
    std::vector<TerrainLayer> layers{};  ///< Without any, it is white.
    LayerMask layer_mask = 1;
    bool casts_shadow = true;
    std::string name{};
    std::uint64_t tag = 0;
};

/// New values for a rectangle of samples, row by row. An empty span leaves its kind alone.
struct TerrainEdit {
    Pixel first{};
    Size samples{};
    std::span<const float> heights{};
    std::span<const Vec3> colors{};
    std::span<const std::uint8_t> holes{};
};

struct Ground {
    TerrainId terrain{};
    Position position{};
    Vec3 normal{};  ///< Of the triangle.
};

/// Copies of a model on every terrain. They are made around each camera, the same for the same seed and place, and take
/// no instances. Rays pass through them.
struct Scatter {
    ModelId model{};        ///< It cannot have a skeleton.
    float density = 0.01F;  ///< Plants a square metre, before `where` leaves any out.
    GroundRule where{};
    Interval scale{1, 1};
    /// From about half of this on, plants shrink away one by one. Their shadows are then drawn in every frame.
    std::optional<float> distance{};
    std::uint32_t seed = 0;
    /// How far a plant leans in a gale, as a share of its height. In any wind, its shadow is drawn in every frame.
    float sway = 0;
    Vec3 tint{1, 1, 1};
    float tint_variation = 0;  ///< From 0 to 1: how much darker a plant may be.
    bool casts_shadow = true;
    LayerMask layers = 1;
    std::string name{};
};

/// A level rectangle of water, with fog below it.
struct Water {
    Position corner{};  ///< Its height is the water's level.
    Vec2 size{};
    Vec3 color{0.012F, 0.06F, 0.07F};  ///< Of deep water, as if it were a matte surface.
    float clarity = 4;                 ///< How far green light goes in it before a third is left.
    float wave_length = 6;             ///< Of the longest ripples.
    float wave_slope = 0.12F;          ///< At 0, it is a still mirror. Wind adds to it.
    /// Whether it mirrors the world, and not only the sky. In each view two levels do: those that may cover the most.
    bool reflects = true;
    LayerMask layers = 1;
    std::string name{};
};

}  // namespace highvane
