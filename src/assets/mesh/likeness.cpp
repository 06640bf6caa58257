// Adds up what the views show.
#include "assets/mesh/likeness.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

/// What no view shows may still be seen from another side, or through a material that is not opaque.
constexpr float least_exposure = 0.02F;
/// The texture is unknown, but two places in it seldom differ as much as a chunk and its background may.
constexpr float swatch_contrast = 0.5F;

}  // namespace

Likeness::Likeness(Surface& surface) : surface_(surface), views_(surface), original_(look()) {
    set_exposures();
}

Likeness::Tallies Likeness::look() {
    std::vector<glm::vec4> colors(surface_.faces.size());
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const Face& face = surface_.faces[index];
        if (face.removed) continue;
        for (const std::uint32_t paint : face.paints) colors[index] += color_of(surface_.paints[paint]) / 3.0F;
    }

    views_.draw(surface_);
    Tallies tallies;
    for (std::size_t view = 0; view < view_count; ++view) {
        Tally& tally = tallies[view];
        for (const auto& [front, back] : views_.pixels(view)) {
            if (front.face != none || back.face != none) ++tally.covered;
            if (front.face == none) continue;
            ++tally.front;
            tally.color += colors[front.face];
            ++tally.swatches[surface_.faces[front.face].swatch];
        }
    }
    return tallies;
}

void Likeness::set_exposures() {
    std::vector<float> seen(surface_.faces.size());
    for (std::size_t view = 0; view < view_count; ++view) {
        for (const auto& [front, back] : views_.pixels(view)) {
            if (front.face != none) ++seen[front.face];
            if (back.depth < front.depth) ++seen[back.face];
        }
    }
    for (std::size_t index = 0; index < seen.size(); ++index) {
        Face& face = surface_.faces[index];
        if (face.removed) continue;
        const glm::vec3 area = area_normal(surface_.corners(face)) / 2.0F;
        float expected = 0;
        for (std::size_t axis = 0; axis < view_axes.size(); ++axis) {
            expected += std::abs(glm::dot(area, view_axes[axis])) / views_.pixel_area(2 * axis);
        }
        // A face too small for the views to judge counts as half hidden.
        face.exposure = std::clamp((seen[index] + 0.5F) / (expected + 1), least_exposure, 1.0F);
    }
}

float Likeness::bias() {
    const Tallies tallies = look();
    float covered = views_.pixel_area(0);
    float front = covered;
    float reshaped = 0;
    float recolored = 0;
    for (std::size_t view = 0; view < view_count; ++view) {
        const Tally& was = original_[view];
        const Tally& now = tallies[view];
        const float area = views_.pixel_area(view);
        int swatch_gaps = 0;
        for (std::size_t swatch = 0; swatch < was.swatches.size(); ++swatch) {
            swatch_gaps += std::abs(now.swatches[swatch] - was.swatches[swatch]);
        }
        // A change in coverage alone is no change in colour.
        const float growth = now.front / std::max(was.front, 1.0F);
        const float swapped = (static_cast<float>(swatch_gaps) - std::abs(now.front - was.front)) / 2;
        covered += area * was.covered;
        front += area * was.front;
        reshaped += area * std::max(std::abs(now.covered - was.covered), std::abs(now.front - was.front));
        recolored += area * std::max(swapped * swatch_contrast, glm::distance(now.color, was.color * growth));
    }
    return std::max(reshaped / covered, recolored / front);
}

}  // namespace highvane::assets::preparation
