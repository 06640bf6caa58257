// Which small meshes are worth drawing as one, and the mesh that they make. It needs no device.
#pragma once

#include "render/tables/groups.h"
#include "scene/state.h"

namespace highvane::render {

/// An item that may be merged.
struct Piece {
    std::uint64_t identity;
    scene::SharedMesh mesh;
    scene::DrawState state;
    ItemRow row;
    InstanceRow instance;
    MaterialHead head;
    WorldBox box;
};

std::size_t triangles_of(const Mesh& mesh);

/// Equal for pieces that one item can stand for.
std::pair<scene::DrawState, std::vector<std::uint32_t>> likeness_of(const Piece& piece);

/// Cuts pieces that are alike into the clusters that pay, none of them longer than `longest`. It reorders them.
void cut_into_clusters(std::span<const Piece*> pieces, double longest, const Space& space,
                       std::vector<std::span<const Piece*>>& clusters);

/// Their triangles as they lie in the world, measured from `origin`.
Mesh merged_mesh(std::span<const Piece> pieces, const Grid& grid, const glm::dvec3& origin);

}  // namespace highvane::render
