#include "assets/packing/orders.h"

#include "assets/mesh/disjoint_sets.h"

#include <algorithm>
#include <span>

namespace highvane::assets {
namespace {

constexpr std::size_t fewest_sorted = 32;
constexpr std::size_t most_triangles_a_piece = 16;

/// For each triangle, the middle of its piece. A piece stays together, so that its vertices are shared.
std::vector<glm::vec3> piece_middles(const Mesh& mesh, std::span<const std::uint32_t> welded, std::size_t& pieces) {
    preparation::DisjointSets sets(mesh.positions.size());
    for (std::size_t corner = 0; corner < welded.size(); ++corner) sets.join(welded[corner], welded[corner / 3 * 3]);
    std::vector<Box> boxes(mesh.positions.size());
    for (const std::uint32_t vertex : welded) boxes[sets.find(vertex)].add(to_glm(mesh.positions[vertex]));
    pieces = std::ranges::count(boxes, false, &Box::empty);
    std::vector<glm::vec3> middles(welded.size() / 3);
    for (std::size_t triangle = 0; triangle < middles.size(); ++triangle)
        middles[triangle] = boxes[sets.find(welded[3 * triangle])].center();
    return middles;
}

}  // namespace

bool append_card_orders(PreparedMesh& prepared) {
    Mesh& mesh = prepared.mesh;
    const std::size_t count = mesh.indices.size() / 3;
    if (mesh.topology != Topology::triangles || mesh.dynamic || !mesh.influences.empty() ||
        !mesh.morph_targets.empty() || mesh.uvs[0].empty() || count < 3 * fewest_sorted)
        return false;
    std::size_t pieces = 0;
    const Lod& full = prepared.chunks.front().lods.front();
    piece_middles(mesh, std::span(mesh.indices).subspan(count + full.first_index, full.index_count), pieces);
    if (pieces < fewest_sorted || 3 * most_triangles_a_piece * pieces < full.index_count) return false;

    const std::vector<glm::vec3> middles = piece_middles(mesh, std::span(mesh.indices).first(count), pieces);
    for (int order = 0; order < 6; ++order) {
        std::vector<std::size_t> triangles(count / 3);
        std::iota(triangles.begin(), triangles.end(), 0);
        const auto depth = [&](std::size_t triangle) {
            return middles[triangle][order / 2] * (order % 2 == 0 ? 1.0F : -1.0F);
        };
        for (const Chunk& chunk : prepared.chunks) {
            for (const Lod& lod : chunk.lods)
                std::ranges::stable_sort(std::span(triangles).subspan(lod.first_index / 3, lod.index_count / 3), {},
                                         depth);
        }
        for (const std::size_t triangle : triangles) {
            for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner)
                mesh.indices.push_back(mesh.indices[corner]);
        }
    }
    return true;
}

}  // namespace highvane::assets
