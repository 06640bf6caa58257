// What is known of a chunk before any change: its connectivity, seams and pieces, and samples to measure against.
#pragma once

#include "assets/mesh/drift.h"
#include "assets/mesh/surface.h"

#include <cstdint>
#include <vector>

namespace highvane::assets::preparation {

/// A spot on the original surface.
struct Sample {
    glm::vec3 position{};
    std::uint32_t chart = 0;
    Paint paint{};
    Paint paint_slope{};  ///< How much each value changes over a unit of distance.
    glm::vec3 normal{};
    float normal_slope = 0;
};

/// An edge that shows: an outline, a seam in the paint or a crease.
struct Line {
    std::uint32_t face = 0;
    std::uint32_t place = 0;  ///< Of the corner at which it starts.
    float contrast = 0;
};

/// A part that touches no other.
struct Piece {
    std::vector<std::uint32_t> faces;
    Box box;
    float stretch = 0;  ///< How much wider a pose may make it.
    bool locked = false;
};

struct Survey {
    Drift drift;
    std::vector<Sample> samples;
    std::vector<Spot> spots;  ///< One for each sample, if the surface moves.
    /// A chart is a connected region with no seam in its paint. Its width is that of a rectangle with the same area and
    /// perimeter.
    std::vector<float> chart_widths;
    std::vector<Line> lines;
    std::vector<Piece> pieces;
    std::vector<glm::vec3> face_normals;
    Box box;
    float size = 0;  ///< The diagonal of the box.
};

/// Fills the empty `surface` with triangles whose coordinates are near 1. `locked` says which vertices must stay.
Survey survey_chunk(const Geometry& geometry, const std::vector<bool>& locked, Drift drift, Surface& surface);

}  // namespace highvane::assets::preparation
