#include "render/merging/clusters.h"

#include <numeric>

namespace highvane::render {
namespace {

/// A command, with the culling of its item, costs about as much as this many triangles that are drawn for nothing.
constexpr double triangles_a_command = 48;
/// Of a cluster this long, about all would have been culled or reduced if its pieces had stood alone.
constexpr double wasteful_metres = 64;
constexpr std::size_t most_cluster_triangles = 2048;

template <class T>
void append_words(std::vector<std::uint32_t>& words, const T& value) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value);
    words.insert(words.end(), bits.begin(), bits.end());
}

}  // namespace

std::size_t triangles_of(const Mesh& mesh) {
    return (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size()) / 3;
}

std::pair<scene::DrawState, std::vector<std::uint32_t>> likeness_of(const Piece& piece) {
    const Mesh& mesh = *piece.mesh;
    std::vector<std::uint32_t> words{piece.row.layers, piece.row.flags};
    for (const bool lacks :
         {mesh.normals.empty(), mesh.tangents.empty(), mesh.uvs[0].empty(), mesh.uvs[1].empty(), mesh.colors.empty()})
        words.push_back(lacks ? 1 : 0);
    append_words(words, piece.row.tint);
    append_words(words, piece.head);
    append_words(words, piece.instance);
    return {piece.state, words};
}

void cut_into_clusters(std::span<const Piece*> pieces, double longest, const Space& space,
                       std::vector<std::span<const Piece*>>& clusters) {
    if (pieces.size() < 2) return;
    WorldBox box;
    std::size_t triangles = 0;
    for (const Piece* piece : pieces) {
        box.add(piece->box);
        triangles += triangles_of(*piece->mesh);
    }
    const glm::dvec3 size = box.max - box.min;
    const double waste = static_cast<double>(triangles) * length(size) / (wasteful_metres * space.units_per_metre);
    if (length(size) <= longest && triangles <= most_cluster_triangles &&
        waste <= static_cast<double>(pieces.size() - 1) * triangles_a_command)
        return clusters.push_back(pieces);

    const int axis = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    std::ranges::sort(pieces, {},
                      [&](const Piece* piece) { return std::pair(piece->box.center()[axis], piece->identity); });
    cut_into_clusters(pieces.first(pieces.size() / 2), longest, space, clusters);
    cut_into_clusters(pieces.subspan(pieces.size() / 2), longest, space, clusters);
}

Mesh merged_mesh(std::span<const Piece> pieces, const Grid& grid, const glm::dvec3& origin) {
    Mesh whole;
    const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    const auto unit = [](vec3 vector) { return vector / max(length(vector), 1e-30F); };
    for (const Piece& piece : pieces) {
        const Mesh& mesh = *piece.mesh;
        const mat3 axes = transpose(linear_rows(piece.row.to_cell));
        const mat3 normal_axes = normal_matrix(axes / max(piece.row.scale, 1e-30F));
        const vec3 shift = grid.point(piece.row.cell, offset_of(piece.row.to_cell)) - origin;
        const bool mirrored = determinant(axes) < 0;

        std::vector<std::uint32_t> indices = mesh.indices;
        if (indices.empty()) {
            indices.resize(mesh.positions.size());
            std::iota(indices.begin(), indices.end(), 0);
        }
        for (std::size_t corner = 0; mirrored && corner + 2 < indices.size(); corner += 3)
            std::swap(indices[corner + 1], indices[corner + 2]);
        for (const std::uint32_t index : indices)
            whole.indices.push_back(index + static_cast<std::uint32_t>(whole.positions.size()));

        for (const Vec3& position : mesh.positions)
            whole.positions.push_back(from_glm(axes * to_glm(position) + shift));
        for (const Vec3& normal : mesh.normals) whole.normals.push_back(from_glm(unit(normal_axes * to_glm(normal))));
        for (const Vec4& tangent : mesh.tangents)
            whole.tangents.push_back(
                from_glm(vec4(unit(axes * vec3(to_glm(tangent))), mirrored ? -tangent.w : tangent.w)));
        append(whole.uvs[0], mesh.uvs[0]);
        append(whole.uvs[1], mesh.uvs[1]);
        append(whole.colors, mesh.colors);
    }
    return whole;
}

}  // namespace highvane::render
