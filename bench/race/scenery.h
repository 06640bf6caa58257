// A world's models and instances as the peer wants them: one shape for each material, and equal images shared.
#pragma once

#include "shapes.h"

#include <highvane/world.h>

namespace highvane::race {

/// What the peer takes from a material.
struct Surface {
    const Image* color_map = nullptr;
    const Image* normal_map = nullptr;
    Vec3 color{1, 1, 1};
    float metallic = 0;
    float roughness = 1;
    float cutoff = 0;  ///< 0 where no texel could fail the alpha test.
    bool two_sided = false;
    bool vertex_colors = false;
    auto operator<=>(const Surface&) const = default;

    [[nodiscard]] bool masked() const { return cutoff > 0; }
};

struct Batch {
    Surface surface{};
    Shape shape{};
};

struct Prop {
    std::size_t model = 0;
    const Instance* instance = nullptr;
    mat4 matrix{1};       ///< At time 0.
    bool ground = false;  ///< A flat slab at or below Y = 0, which neither shades nor hides anything.

    [[nodiscard]] mat4 matrix_at(double time) const;
};

/// It points into its world, which must outlive it.
struct Scenery {
    explicit Scenery(const World& world);

    std::vector<std::vector<Batch>> models;
    std::vector<Prop> props;
    Box box;
};

}  // namespace highvane::race
