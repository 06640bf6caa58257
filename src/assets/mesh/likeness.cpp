// Adds up what the views show.
#include "assets/mesh/likeness.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

/// What no view shows may still be seen from another side, or through a material that is not opaque.
constexpr float least_exposure = 0.02F;

}  // namespace

Likeness::Likeness(Surface& surface) : surface_(surface), views_(surface), original_(look()) {
    set_exposures();
}

Likeness::Tallies Likeness::look() {
    struct Mean {
        glm::vec3 normal{};
        glm::vec4 color{};
    };
    std::vector<Mean> means(surface_.faces.size());
    for (std::size_t index = 0; index < means.size(); ++index) {
        const Face& face = surface_.faces[index];
        if (face.removed) continue;
        for (std::size_t place = 0; place < 3; ++place) {
            means[index].normal += surface_.bases[face.bases[place]].normal / 3.0F;
            means[index].color += color_of(surface_.paints[face.paints[place]]) / 3.0F;
        }
        if (face.flat) means[index].normal = face_normal(surface_.corners(face));
    }

    views_.draw(surface_);
    Tallies tallies;
    for (std::size_t view = 0; view < view_count; ++view) {
        Tally& tally = tallies[view];
        for (const auto& [front, back] : views_.pixels(view)) {
            if (front.face != none || back.face != none) ++tally.covered;
            if (front.face == none) continue;
            ++tally.front;
            tally.normal += means[front.face].normal;
            tally.color += means[front.face].color;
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

Bias Likeness::measure() {
    const Tallies tallies = look();
    Bias sum;
    float covered = 0;
    for (std::size_t view = 0; view < view_count; ++view) {
        const Tally& was = original_[view];
        const Tally& now = tallies[view];
        const float area = views_.pixel_area(view);
        int swatch_gaps = 0;
        for (std::size_t swatch = 0; swatch < was.swatches.size(); ++swatch) {
            swatch_gaps += std::abs(now.swatches[swatch] - was.swatches[swatch]);
        }
        // A change in coverage alone is no change in colour or shading.
        const float growth = now.front / std::max(was.front, 1.0F);
        const float swapped = (static_cast<float>(swatch_gaps) - std::abs(now.front - was.front)) / 2;
        covered += area * was.covered;
        sum.coverage += area * std::max(std::abs(now.covered - was.covered), std::abs(now.front - was.front));
        sum.paint += area * std::max(swapped, glm::distance(now.color, was.color * growth));
        sum.shading += area * glm::distance(now.normal, was.normal * growth);
    }
    covered = std::max(covered, views_.pixel_area(0));
    return {.coverage = sum.coverage / covered, .paint = sum.paint / covered, .shading = sum.shading / covered};
}

}  // namespace highvane::assets::preparation
