// Remembers which meshes can take their colours from a palette at their corners alone.
#pragma once

#include "assets/packing/palette.h"
#include "scene/state.h"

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
    /// Lets go of what it needed to find out, and of what it knows about meshes and images that are gone.
    void tidy();

private:
    struct Verdict {
        std::weak_ptr<const Mesh> mesh;
        std::weak_ptr<const Image> image;
        bool fits = false;

        [[nodiscard]] bool holds() const { return !mesh.expired() && !image.expired(); }
    };

    std::map<std::tuple<const Mesh*, const Image*, Sampler>, Verdict> verdicts_;
    std::map<const Image*, assets::Palette> studied_;
};

}  // namespace highvane::render
