// Compares pictures of a simplified chunk with pictures of the original. Each collapse is small, but many of them
// can thin out a fence or bleach a wall, and only the whole picture shows that.
#pragma once

#include "assets/mesh/views.h"

#include <array>

namespace highvane::assets::preparation {

/// How the look of a whole chunk has shifted. Each is a share of the area that it covers, as a mean over the views.
struct Bias {
    float coverage = 0;  ///< Gained or lost, with or without back faces.
    float paint = 0;     ///< That has gone from one swatch or colour to another.
    float shading = 0;   ///< The change in the mean normal.
};

class Likeness {
public:
    /// Keeps a reference to `surface`, takes it as the original, and sets the exposure of its faces.
    explicit Likeness(Surface& surface);

    /// Compares the surface as it is now with the original.
    [[nodiscard]] Bias measure();

private:
    /// Sums over the pixels of one view.
    struct Tally {
        float covered = 0;
        float front = 0;
        glm::vec3 normal{};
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
