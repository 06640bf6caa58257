// Compares pictures of a simplified chunk with pictures of the original. Each collapse is small, but many of them
// can thin out a fence or bleach a wall, and only the whole picture shows that.
#pragma once

#include "assets/mesh/views.h"

#include <array>

namespace highvane::assets::preparation {

class Likeness {
public:
    /// Keeps a reference to `surface`, takes it as the original, and sets the exposure of its faces.
    explicit Likeness(Surface& surface);

    /// The share of the picture that the surface has gained, lost or recoloured since, as a mean over the views.
    [[nodiscard]] float bias();

private:
    /// Sums over the pixels of one view.
    struct Tally {
        float covered = 0;
        float front = 0;
        glm::vec4 color{};
        std::array<std::int16_t, 256> swatches{};
    };
    using Tallies = std::array<Tally, view_count>;

    [[nodiscard]] Tallies look();
    void set_exposures();

    Surface& surface_;
    Views views_;
    Tallies original_;
};

}  // namespace highvane::assets::preparation
