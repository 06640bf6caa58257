// Meshes to prepare, and plain ways to read the result. They share no code with the simplifier.
#pragma once

#include "assets/mesh/prepare.h"

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace highvane::assets {

/// A smooth sheet of `cells` by `cells` quads. `place` takes texture coordinates, from 0 to 1, to a position.
Mesh sheet(std::uint32_t cells, const std::function<glm::vec3(glm::vec2)>& place);

/// An open sheet over the unit square in X and Z.
Mesh hills(std::uint32_t cells);

/// A closed, dented ball of about radius 1: six sheets, with a seam in the texture between them.
Mesh boulder(std::uint32_t cells);

/// A closed box with hard edges.
Mesh block(std::uint32_t cells, glm::vec3 center, glm::vec3 extent);

/// Both have the same attributes.
void add_to(Mesh& mesh, const Mesh& part);

/// The positions at the corners of a triangle.
using Facet = std::array<Vec3, 3>;

std::span<const std::uint32_t> indices_of(const PreparedMesh& prepared, const Lod& lod);
std::vector<Facet> facets_of(const Mesh& mesh, std::span<const std::uint32_t> indices);
std::vector<Facet> facets_of(const PreparedMesh& prepared, const Lod& lod);

/// The front normal times the area.
glm::vec3 area_of(const Facet& facet);

/// The edges that no other edge runs back along, sorted.
std::vector<std::pair<Vec3, Vec3>> open_edges(std::span<const Facet> facets);

/// The farthest that a corner, the middle of an edge or the centre of a facet in `from` is from `to`.
float farthest_gap(std::span<const Facet> from, std::span<const Facet> to);

/// All but the full one. There must be some.
std::span<const Lod> simplified_levels(const Chunk& chunk);

/// Levels shrink, errors rise, and no surface is lost or added farther away than twice the error.
void expect_honest_levels(const PreparedMesh& prepared);

}  // namespace highvane::assets
