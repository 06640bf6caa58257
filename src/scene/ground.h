// A terrain as the scene holds it, and what can be asked of its surface.
//
// Ground coordinates are the world's, turned so that Y is up: X and Z then run along a terrain's columns and rows.
#pragma once

#include <highvane/landscape.h>

#include "scene/change_log.h"
#include "scene/triangle_tree.h"

namespace highvane::scene {

/// The cells along a side of a patch: the unit in which terrain is bounded, edited, culled and drawn.
inline constexpr int patch_cells = 32;

/// From ground coordinates to the world's.
inline glm::dmat3 ground_axes(const Space& space) {
    return {{1, 0, 0}, up_vector(space), cross(glm::dvec3(1, 0, 0), up_vector(space))};
}

inline glm::dvec3 to_ground(const glm::dvec3& point, const Space& space) {
    return point * ground_axes(space);
}

WorldBox to_world(const WorldBox& on_ground, const Space& space);

/// A rectangle of samples or patches, with both ends included.
struct GridSpan {
    glm::ivec2 first, last;

    /// Calls `visit(place)` for each, row by row.
    template <class Visit>
    void each(const Visit& visit) const {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(glm::ivec2(x, y));
        }
    }
};

struct Surface {
    double height;
    glm::dvec2 gradient;
};

class Land {
public:
    Land() = default;
    /// Takes a terrain that has been checked.
    Land(Terrain source, const Space& space);
    void edit(const TerrainEdit& edit);

    [[nodiscard]] glm::ivec2 last() const { return glm::ivec2(terrain.samples.width, terrain.samples.height) - 1; }
    [[nodiscard]] std::size_t index_of(glm::ivec2 sample) const {
        return static_cast<std::size_t>(sample.y) * terrain.samples.width + sample.x;
    }
    /// Above `corner`.
    [[nodiscard]] float height(glm::ivec2 sample) const { return terrain.heights[index_of(sample)]; }
    [[nodiscard]] bool has_hole(glm::ivec2 cell) const {
        return !terrain.holes.empty() && terrain.holes[index_of(cell)] != 0;
    }
    [[nodiscard]] glm::dvec2 point_of(glm::ivec2 sample) const {
        return glm::dvec2(corner.x, corner.z) + glm::dvec2(sample) * spacing;
    }

    [[nodiscard]] glm::ivec2 patch_counts() const { return (last() + patch_cells - 1) / patch_cells; }
    [[nodiscard]] std::uint32_t patch_index(glm::ivec2 patch) const { return patch.y * patch_counts().x + patch.x; }
    [[nodiscard]] glm::ivec2 patch_at(std::uint32_t index) const {
        return {index % patch_counts().x, index / patch_counts().x};
    }
    [[nodiscard]] GridSpan samples_of(glm::ivec2 patch) const {
        return {patch * patch_cells, min((patch + 1) * patch_cells, last())};
    }
    /// Those that have any of these samples.
    [[nodiscard]] GridSpan patches_with(const GridSpan& samples) const;

    /// The rest is in ground coordinates.
    [[nodiscard]] WorldBox box_of(glm::ivec2 patch) const;
    /// Around the part of it over a rectangle. Empty if there is none.
    [[nodiscard]] WorldBox box_over(glm::dvec2 low, glm::dvec2 high) const;
    /// Nothing past its sides or over a hole.
    [[nodiscard]] std::optional<Surface> surface_at(glm::dvec2 point) const;
    [[nodiscard]] std::optional<TriangleHit> cast(Segment segment) const;

    Terrain terrain;
    glm::dvec3 corner{};
    glm::dvec2 spacing{};
    WorldBox box;
    ChangeLog edited_patches;
    std::uint64_t repaints = 0;  ///< How often its layers were replaced.

private:
    void bound(const GridSpan& patches);

    std::vector<glm::vec2> patch_heights_;  ///< The least and the most.
};

/// From 0 to 1, at a share of the way across and down. A null mask gives 1.
float mask_at(const SharedImage& mask, glm::dvec2 share);

}  // namespace highvane::scene
