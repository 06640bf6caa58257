#include "render/tables/palettes.h"

namespace highvane::render {

bool Palettes::fits(const scene::SharedMesh& mesh, const PaletteMap& map) {
    if (!map.image) return false;
    Verdict& verdict = verdicts_[{mesh.get(), map.image.get(), map.sampler}];
    if (!verdict.holds()) {
        const assets::Palette& palette = studied_.try_emplace(map.image.get(), map.image).first->second;
        verdict = {mesh, map.image, palette.fits(*mesh, map.sampler)};
    }
    return verdict.fits;
}

void Palettes::tidy() {
    if (!std::exchange(studied_, {}).empty())
        std::erase_if(verdicts_, [](const auto& entry) { return !entry.second.holds(); });
}

}  // namespace highvane::render
