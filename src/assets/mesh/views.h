// A tiny rasteriser that shows which face is seen where, from all around a chunk.
#pragma once

#include "assets/mesh/surface.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace highvane::assets::preparation {

/// The axes and the diagonals, slightly askew, so that the regular patterns of built things do not line up with the
/// pixels. Each is looked along from both ends.
inline constexpr std::array<glm::vec3, 7> view_axes{{{0.9916F, 0.1091F, 0.0694F},
                                                     {0.0889F, 0.9877F, 0.1284F},
                                                     {-0.0792F, 0.1188F, 0.9898F},
                                                     {0.6389F, 0.5111F, 0.5750F},
                                                     {-0.5655F, 0.5341F, 0.6284F},
                                                     {0.6284F, 0.5655F, -0.5341F},
                                                     {-0.6051F, 0.4777F, -0.6369F}}};
inline constexpr std::size_t view_count = 2 * view_axes.size();

struct Hit {
    std::uint32_t face = none;
    float depth = std::numeric_limits<float>::max();
};

/// Whether the material culls back faces is not known, so both outcomes are kept.
struct Pixel {
    Hit front;
    Hit back;
};

/// Orthographic views, each stretched to fit the chunk.
class Views {
public:
    /// A surface with more faces gets more pixels.
    explicit Views(const Surface& surface);

    void draw(const Surface& surface);

    /// As last drawn, row by row.
    [[nodiscard]] std::span<const Pixel> pixels(std::size_t view) const {
        return std::span(pixels_).subspan(view * view_size(), view_size());
    }

    /// In the surface's units.
    [[nodiscard]] float pixel_area(std::size_t view) const {
        return frames_[view / 2].pixel_size.x * frames_[view / 2].pixel_size.y;
    }

private:
    /// Serves the two views that look at each other.
    struct Frame {
        glm::mat3 rotation{};
        glm::vec2 origin{};
        glm::vec2 pixel_size{};
    };

    [[nodiscard]] std::size_t view_size() const { return static_cast<std::size_t>(side_) * side_; }
    void draw_face(const Corners& corners, std::uint32_t face, std::span<Pixel> pair) const;

    int side_;
    std::array<Frame, view_axes.size()> frames_;
    std::vector<Pixel> pixels_;
};

}  // namespace highvane::assets::preparation
