// Builds a model from simple solids. Lengths are metres, Y is up, and the front is +Z.
#pragma once

#include "demos/finishes.h"

#include <functional>
#include <initializer_list>
#include <string>

namespace highvane::tools::demos {

/// A place, and a turn about the vertical in degrees.
struct Spot {
    vec3 at{};
    float yaw = 0;

    [[nodiscard]] vec3 turned(vec3 direction) const;
    /// The spot at `offset` and `turn` in this one's own frame.
    [[nodiscard]] Spot moved(vec3 offset, float turn = 0) const { return {at + turned(offset), yaw + turn}; }
};

class Sculptor {
public:
    using Shading = std::function<vec3(vec3 position)>;
    using Corners = std::initializer_list<vec3>;

    explicit Sculptor(const Swatches& swatches) : swatches_(&swatches) {}

    Sculptor& named(std::string name);
    /// Each of these two holds for the shapes that follow. `shading` multiplies the colour.
    Sculptor& paint(Finish finish, std::uint32_t color, Shading shading = {});
    Sculptor& from(const Spot& origin);

    /// A convex polygon, counter-clockwise, with its texture upright and at its true size.
    Sculptor& face(Corners corners);
    /// A quad that is seen from both sides. A corner may repeat.
    Sculptor& cloth(vec3 a, vec3 b, vec3 c, vec3 d);
    /// An upright rectangle that shows its texture once. Here and below, `base` is the middle of the bottom.
    Sculptor& card(vec3 base, vec2 size);
    /// An upright rectangle with a half circle on top.
    Sculptor& arch(vec3 base, vec2 size);
    Sculptor& box(vec3 base, vec3 size);
    Sculptor& rod(vec3 start, vec3 end, float thickness);
    /// Turns (radius, height) points about the vertical. Up to 8 sides are flat, with the radius to their middles.
    Sculptor& lathe(vec3 base, int sides, std::initializer_list<vec2> profile);
    /// A smooth surface over the unit square, whose front is where X runs right and Y up. It is textured from above.
    Sculptor& sheet(glm::ivec2 cells, const std::function<vec3(vec2)>& point);
    /// An ellipsoid of `count` sprays of leaves, which are lit as one round body.
    Sculptor& foliage(vec3 middle, vec3 radii, int count, float spray);
    /// Pointed blades that stand within `spread` of the origin, and are lit as the ground is.
    Sculptor& blades(int count, vec2 size, float spread);

    /// Has one part for each finish.
    [[nodiscard]] ModelData model() &&;

private:
    struct Corner {
        vec3 position, normal;
        vec2 uv;
        float shade = 1;
    };
    void polygon(const std::vector<Corner>& corners);
    /// Both sides get the same normals, which a double-sided material would flip.
    void both_sides(std::vector<Corner> corners);
    [[nodiscard]] std::vector<Corner> flat(Corners corners) const;
    void prism(vec3 base, vec3 right, vec3 up, vec3 front);

    const Swatches* swatches_;
    std::string name_;
    std::map<Finish, Mesh> meshes_;
    Finish finish_ = Finish::plain;
    vec3 color_{1};
    Shading shading_;
    Spot origin_;
    Dice dice_{1};
};

}  // namespace highvane::tools::demos
