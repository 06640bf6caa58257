#include "render/tables/palettes.h"

namespace highvane::render {

bool Palettes::fits(const scene::SharedMesh& mesh, const PaletteMap& map) {
    if (!map.image) return false;
    if (verdicts_.size() > tidy_at_) {
        std::erase_if(verdicts_, [](const auto& entry) { return !entry.second.holds(); });
        tidy_at_ = 2 * verdicts_.size();
    }
    Verdict& verdict = verdicts_[{mesh.get(), map.image.get(), map.sampler}];
    if (!verdict.holds()) {
        // An ordinary image fails within a few triangles, before all of its texels have been looked at.
        const bool fits = assets::fits_palette(*mesh, *map.image, map.sampler, nullptr) &&
                          assets::fits_palette(*mesh, *map.image, map.sampler, &kinks_of(map));
        verdict = {mesh, map.image, fits};
    }
    return verdict.fits;
}

const assets::Kinks& Palettes::kinks_of(const PaletteMap& map) {
    constexpr std::size_t most_studied = 4;
    std::erase_if(studied_, [](const Studied& each) { return each.image.expired(); });
    for (const Studied& each : studied_) {
        if (each.image.lock() == map.image && each.filter == map.sampler.magnify) return each.kinks;
    }
    if (studied_.size() == most_studied) studied_.pop_front();
    studied_.push_back({map.image, map.sampler.magnify, {*map.image, map.sampler.magnify}});
    return studied_.back().kinks;
}

}  // namespace highvane::render
