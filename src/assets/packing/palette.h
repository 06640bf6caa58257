// Many game kits colour their meshes from a palette: an image of even colours and ramps. Across each triangle it then
// holds nothing that the colours at the three corners would not give.
#pragma once

#include <highvane/image.h>
#include <highvane/material.h>
#include <highvane/mesh.h>

#include <glm/glm.hpp>

#include <array>
#include <optional>
#include <vector>

namespace highvane::assets {

/// A quick look at a few texels, which turns away nearly all images that are no palettes.
bool may_be_palette(const Image& image);

class Palette {
public:
    /// `image` holds sRGB colours, and may be a palette.
    explicit Palette(SharedImage image);

    /// Whether blending the roots of the colours at its corners gives the mesh: to 1.5 steps in 255 on average, and to
    /// 12 everywhere.
    [[nodiscard]] bool fits(const Mesh& mesh, const Sampler& sampler) const;

private:
    struct Fit {
        float mean_error = 0;
        bool kinked = false;
    };

    /// Of one triangle, unless some point of it is too far off. Places are in texels.
    [[nodiscard]] std::optional<Fit> fit_of(const glm::mat3x2& corners) const;
    [[nodiscard]] glm::vec3 root_at(glm::vec2 place) const;
    [[nodiscard]] std::uint32_t kinks_before(glm::ivec2 corner) const;

    SharedImage image_;
    glm::ivec2 size_;
    std::array<float, 256> roots_{};
    /// For each corner between texels: how many of those above it and to its left break a ramp.
    std::vector<std::uint32_t> kinks_;
};

}  // namespace highvane::assets
