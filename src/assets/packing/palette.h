// Many game kits colour their meshes from a palette: an image of even colours and ramps. Across each triangle it then
// holds nothing that the colours at the three corners would not give.
#pragma once

#include <highvane/image.h>
#include <highvane/material.h>
#include <highvane/mesh.h>

#include <glm/glm.hpp>

#include <vector>

namespace highvane::assets {

/// A quick look at a few texels, which turns away most images that are no palettes.
bool may_be_palette(const Image& image);

/// Where an image breaks a ramp. That takes a look at every texel, so it is found once for many meshes.
class Kinks {
public:
    /// Without filtering, each step of a steep ramp is one.
    Kinks(const Image& image, Filter filter);

    /// Among the texels from `first` up to, but without, `end`.
    [[nodiscard]] bool any_in(glm::ivec2 first, glm::ivec2 end) const;

private:
    std::size_t pitch_;
    std::vector<std::uint32_t> before_;  ///< For each corner between texels: how many lie above it and to its left.
};

/// Whether blending the roots of the colours at its corners gives the mesh: to 1.5 steps in 255 on average, and to 12
/// everywhere. `image` holds sRGB colours, and may be a palette. Without `kinks`, sharp lines can go unseen.
bool fits_palette(const Mesh& mesh, const Image& image, const Sampler& sampler, const Kinks* kinks);

}  // namespace highvane::assets
