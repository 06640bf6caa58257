// Builds test meshes, and measures triangles by brute force.
#include "mesh/shapes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace highvane::assets {
namespace {

/// Six sheets, each made by `bend` from a side of the cube from -1 to 1.
Mesh six_sides(std::uint32_t cells, const std::function<glm::vec3(glm::vec3)>& bend) {
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {-1.0F, 1.0F}) {
            add_to(mesh, sheet(cells, [&](glm::vec2 uv) {
                       const glm::vec2 across = ((side > 0 ? glm::vec2(uv.y, uv.x) : uv) * 2.0F) - 1.0F;
                       glm::vec3 point(side);
                       point[(axis + 1) % 3] = across.x;
                       point[(axis + 2) % 3] = across.y;
                       return bend(point);
                   }));
        }
    }
    return mesh;
}

float gap_to(const Facet& facet, glm::vec3 point) {
    const glm::vec3 normal = glm::normalize(area_of(facet));
    bool above = true;
    float gap = std::numeric_limits<float>::max();
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const glm::vec3 offset = point - to_glm(facet[corner]);
        const glm::vec3 edge = to_glm(facet[(corner + 1) % 3]) - to_glm(facet[corner]);
        above = above && glm::dot(glm::cross(edge, offset), normal) >= 0;
        const float along = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        gap = std::min(gap, glm::distance(offset, edge * along));
    }
    return above ? std::abs(glm::dot(point - to_glm(facet[0]), normal)) : gap;
}

}  // namespace

Mesh sheet(std::uint32_t cells, const std::function<glm::vec3(glm::vec2)>& place) {
    Mesh mesh;
    constexpr glm::vec2 along_u(1.0F / 256, 0);
    constexpr glm::vec2 along_v(0, 1.0F / 256);
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(cells);
            mesh.positions.push_back(from_glm(place(uv)));
            mesh.normals.push_back(from_glm(glm::normalize(
                glm::cross(place(uv + along_v) - place(uv - along_v), place(uv + along_u) - place(uv - along_u)))));
            mesh.uvs[0].push_back(from_glm(uv));
            if (row == cells || column == cells) continue;
            const std::uint32_t first = (row * (cells + 1)) + column;
            const std::uint32_t below = first + cells + 1;
            mesh.indices.insert(mesh.indices.end(), {first, below, first + 1, first + 1, below, below + 1});
        }
    }
    return mesh;
}

Mesh hills(std::uint32_t cells) {
    return sheet(cells,
                 [](glm::vec2 uv) { return glm::vec3(uv.x, std::sin(9 * uv.x) * std::cos(7 * uv.y) / 12, uv.y); });
}

Mesh boulder(std::uint32_t cells) {
    return six_sides(cells, [](glm::vec3 point) {
        return glm::normalize(point) * (1 + (std::sin(4 * point.x) * std::sin((3 * point.y) + point.z) / 8));
    });
}

Mesh block(std::uint32_t cells, glm::vec3 center, glm::vec3 extent) {
    return six_sides(cells, [&](glm::vec3 point) { return center + (point * extent); });
}

void add_to(Mesh& mesh, const Mesh& part) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : part.indices) mesh.indices.push_back(first + index);
    const auto extend = [](auto& values, const auto& more) { values.insert(values.end(), more.begin(), more.end()); };
    extend(mesh.positions, part.positions);
    extend(mesh.normals, part.normals);
    extend(mesh.uvs[0], part.uvs[0]);
    extend(mesh.colors, part.colors);
}

std::span<const std::uint32_t> indices_of(const PreparedMesh& prepared, const Lod& lod) {
    return std::span(prepared.mesh.indices).subspan(lod.first_index, lod.index_count);
}

std::vector<Facet> facets_of(const Mesh& mesh, std::span<const std::uint32_t> indices) {
    std::vector<Facet> facets(indices.size() / 3);
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        facets.at(corner / 3)[corner % 3] = mesh.positions.at(indices[corner]);
    }
    return facets;
}

std::vector<Facet> facets_of(const PreparedMesh& prepared, const Lod& lod) {
    return facets_of(prepared.mesh, indices_of(prepared, lod));
}

glm::vec3 area_of(const Facet& facet) {
    return glm::cross(to_glm(facet[1]) - to_glm(facet[0]), to_glm(facet[2]) - to_glm(facet[0])) / 2.0F;
}

std::vector<std::pair<Vec3, Vec3>> open_edges(std::span<const Facet> facets) {
    std::map<std::pair<Vec3, Vec3>, int> surplus;
    for (const Facet& facet : facets) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            ++surplus[{facet[corner], facet[(corner + 1) % 3]}];
            --surplus[{facet[(corner + 1) % 3], facet[corner]}];
        }
    }
    std::vector<std::pair<Vec3, Vec3>> open;
    for (const auto& [edge, count] : surplus) {
        if (count > 0) open.push_back(edge);
    }
    return open;
}

float farthest_gap(std::span<const Facet> from, std::span<const Facet> to) {
    float farthest = 0;
    std::size_t nearest = 0;
    for (const Facet& facet : from) {
        const glm::mat3 corners(to_glm(facet[0]), to_glm(facet[1]), to_glm(facet[2]));
        for (unsigned chosen = 1; chosen < 8; ++chosen) {
            const glm::vec3 weights(chosen & 1U, (chosen >> 1U) & 1U, chosen >> 2U);
            const glm::vec3 point = corners * weights / (weights.x + weights.y + weights.z);
            // The search starts where the last one ended, and stops once this point cannot be the farthest.
            float gap = gap_to(to[nearest], point);
            for (std::size_t tried = 1; tried < to.size() && gap > farthest; ++tried) {
                nearest = (nearest + 1) % to.size();
                gap = std::min(gap, gap_to(to[nearest], point));
            }
            farthest = std::max(farthest, gap);
        }
    }
    return farthest;
}

std::span<const Lod> simplified_levels(const Chunk& chunk) {
    EXPECT_GT(chunk.lods.size(), 1);
    return std::span(chunk.lods).subspan(1);
}

void expect_honest_levels(const PreparedMesh& prepared) {
    ASSERT_FALSE(prepared.chunks.empty());
    for (const Chunk& chunk : prepared.chunks) {
        EXPECT_LE(chunk.lods.size(), max_lods);
        Lod finer = chunk.lods[0];
        EXPECT_EQ(finer.error, 0);
        const std::vector<Facet> full = facets_of(prepared, finer);
        for (const Lod& lod : simplified_levels(chunk)) {
            SCOPED_TRACE(testing::Message() << lod.index_count / 3 << " of " << full.size() << " triangles");
            EXPECT_LT(lod.index_count, finer.index_count);
            EXPECT_GT(lod.error, finer.error);
            const std::vector<Facet> facets = facets_of(prepared, lod);
            ASSERT_FALSE(facets.empty());
            EXPECT_LE(farthest_gap(full, facets), 2 * lod.error);
            EXPECT_LE(farthest_gap(facets, full), 2 * lod.error);
            finer = lod;
        }
    }
}

}  // namespace highvane::assets
