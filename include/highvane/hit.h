// What lies along a ray, or under a pixel.
#pragma once

#include <highvane/instance.h>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace highvane {

struct RayQuery {
    Ray ray{};
    double reach = std::numeric_limits<double>::infinity();  ///< In the scene's units.
    LayerMask layers = all_layers;
    double time = 0;  ///< For keys and clips, as in a frame.
};

struct RayHit {
    InstanceId instance{};
    std::uint64_t tag = 0;
    Position position{};
    double distance = 0;
    Vec3 normal{};             ///< Of the triangle, on the side that the ray came from.
    std::size_t part = 0;      ///< Into the model's parts.
    std::size_t triangle = 0;  ///< Into the triangles of that part's mesh.
    TerrainId terrain{};       ///< In place of the instance, its part and its triangle.
};

struct PixelHit {
    InstanceId instance{};  ///< Empty for the landscape and transient meshes, or if the view has no `instance_ids`.
    std::uint64_t tag = 0;
    DrawLayer draw_layer = DrawLayer::world;
    Position position{};  ///< In the world.
};

}  // namespace highvane
