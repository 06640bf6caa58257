// Cells and portals as a scene holds them.
#pragma once

#include <highvane/world.h>

#include "core/math.h"

#include <vector>

namespace highvane::scene {

struct Members;
struct State;

/// A box, and the transform that places it.
struct PlacedBox {
    Box box;
    glm::dmat4 to_world;
};

struct PlacedCell {
    PlacedCell() = default;
    explicit PlacedCell(Cell source);

    /// How far inside a point is. It is negative outside.
    [[nodiscard]] double depth_of(const glm::dvec3& point) const;
    /// It may also say so of a box that only passes near an edge.
    [[nodiscard]] bool meets(const PlacedBox& other, double margin) const;

    Cell cell;
    std::vector<glm::dvec4> planes;  ///< In the world. Their unit normals point inwards.
    WorldBox box;
    glm::dmat4 to_world{};
    glm::dmat4 to_cell{};
    glm::dvec3 middle{};  ///< A point well inside it.
};

struct PlacedPortal {
    PlacedPortal() = default;
    explicit PlacedPortal(Portal source);

    Portal portal;
    glm::dvec4 plane{};  ///< As `plane_of_portal` gives it.
    WorldBox box;
};

/// Its plane, turned so that the side of `between[1]` is positive.
glm::dvec4 directed_plane(const State& state, const PlacedPortal& portal);

/// Those whose boxes are within `reach`, nearest first.
std::vector<PlacedCell> cells_near(const State& state, const glm::dvec3& eye, double reach, std::size_t most);

/// Each but `outside` must be the scene's.
void check_cells(std::span<const CellId> cells, const State& state);
void check_cells(const World& world, const Space& space);
/// Adds a checked world's cells and portals, and makes its instances and lights name them.
void add_cells(World& world, Members& members, State& state);

}  // namespace highvane::scene
