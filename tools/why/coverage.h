// Which parts and lights are at work in each pixel of a frame. A device does not say, so the parts that it drew are
// drawn again on the CPU at a grid of sample points, and its own count of each pixel's shading is shared among them.
#pragma once

#include <highvane/scene.h>

#include "why/lookouts.h"

#include <glm/glm.hpp>

#include <map>
#include <span>
#include <vector>

namespace highvane::tools {

/// As far as the overdraw view counts.
inline constexpr int most_layers = 128;

/// In pixels of the frame.
struct Covered {
    double shown = 0;  ///< Where it is the nearest solid surface.
    double extra = 0;  ///< Where it is shaded besides that one: blended, cut away, or painted over later.
};

class Coverage {
public:
    /// `depth` and `instances` are what the view gave for a frame of `size`.
    Coverage(const Scene& scene, const Lookout& lookout, Size size, std::span<const float> depth,
             std::span<const InstanceId> instances);

    /// Draws the part that `chunk` belongs to, in full detail and without skinning, on the account of `owner`.
    void draw(const DrawnChunk& chunk, std::size_t owner);
    /// These two come after the last `draw`, and take how often the device shaded each pixel.
    [[nodiscard]] std::map<std::size_t, Covered> by_owner(std::span<const std::uint8_t> layers) const;
    /// The extra shading that no part accounts for.
    [[nodiscard]] double unexplained(std::span<const std::uint8_t> layers) const;
    /// The pixels that show any surface.
    [[nodiscard]] double surface() const;
    /// The pixels whose surface is in the light's range and cone.
    [[nodiscard]] double reach_of(const Light& light) const;

private:
    enum class Solidity : std::uint8_t { solid, cut_out, see_through };
    struct Brush {
        std::size_t owner;
        Solidity solidity;
        double facing;  ///< The sign of the area of faces that are drawn; 0 for both.
    };
    struct Point {
        std::size_t pixel;
        double frame_depth;
        double depth;
        std::optional<std::size_t> owner{};
        double in_front = 0;      ///< Layers that the surface shows through.
        double painted_over = 0;  ///< Solid ones, which a better order of triangles would not have shaded.

        [[nodiscard]] double extra(std::span<const std::uint8_t> layers) const;
    };
    struct Layer {
        const Point* point;
        std::size_t owner;
        bool in_front;
    };
    /// The first sample across and down, and those past the last.
    using Window = glm::ivec4;

    /// From the eye's space to across and down in samples, each times the third.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& point) const;
    [[nodiscard]] Window window_around(std::span<const glm::dvec3> points) const;
    [[nodiscard]] Window window_around(const glm::dmat4& to_eye, const glm::dvec3& low, const glm::dvec3& high) const;
    void fill(const std::array<glm::dvec3, 3>& corners, const Brush& brush);
    void shade(Point& point, double depth, const Brush& brush);

    const Scene* scene_;
    double time_;
    /// To the eye's space, in which Z is the depth.
    glm::dmat4 to_eye_{1};
    bool perspective_;
    double near_;
    glm::ivec2 samples_{};
    glm::dvec2 zoom_{};
    double pixels_a_sample_ = 1;
    std::vector<Point> points_;
    std::vector<Layer> extra_layers_;
};

}  // namespace highvane::tools
