// Remembers which meshes can take their colours from a palette at their corners alone.
#pragma once

#include "assets/packing/palette.h"
#include "scene/state.h"

#include <deque>
#include <map>

namespace highvane::render {

/// A plain material's base colour map, if that may be a palette.
struct PaletteMap {
    SharedImage image;
    Sampler sampler;
    auto operator<=>(const PaletteMap&) const = default;
};

class Palettes {
public:
    bool fits(const scene::SharedMesh& mesh, const PaletteMap& map);

private:
    struct Verdict {
        std::weak_ptr<const Mesh> mesh;
        std::weak_ptr<const Image> image;
        bool fits = false;

        [[nodiscard]] bool holds() const { return !mesh.expired() && !image.expired(); }
    };

    struct Studied {
        std::weak_ptr<const Image> image;
        Filter filter;
        assets::Kinks kinks;
    };

    const assets::Kinks& kinks_of(const PaletteMap& map);

    std::map<std::tuple<const Mesh*, const Image*, Sampler>, Verdict> verdicts_;
    std::deque<Studied> studied_;  ///< The last few, since a kit's meshes come one after another.
    std::size_t tidy_at_ = 0;
};

}  // namespace highvane::render
