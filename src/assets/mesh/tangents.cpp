// Corners share a tangent where they have the same position, normal and texture coordinates, and are connected by
// edges between triangles that are all mirrored in the texture or all not. It is their mean, weighted by angle.
#include "assets/mesh/tangents.h"

#include "assets/mesh/disjoint_sets.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>

namespace highvane::assets::preparation {
namespace {

/// There is no padding, so these compare as bytes.
struct MappedCorner {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec2 uv{};
};

/// How the texture lies on a triangle.
struct Mapping {
    glm::vec3 along_u{};
    float sign = 0;  ///< Zero if the triangle has no area in the texture.
};

Mapping mapping_of(std::span<const MappedCorner> triangle) {
    const glm::dvec3 second = glm::dvec3(triangle[1].position) - glm::dvec3(triangle[0].position);
    const glm::dvec3 third = glm::dvec3(triangle[2].position) - glm::dvec3(triangle[0].position);
    const glm::dvec2 second_uv = triangle[1].uv - triangle[0].uv;
    const glm::dvec2 third_uv = triangle[2].uv - triangle[0].uv;
    const double sign = glm::sign((second_uv.x * third_uv.y) - (second_uv.y * third_uv.x));
    // A normal map's green points up the image, and v runs down it.
    return {.along_u = unit_or_zero(((second * third_uv.y) - (third * second_uv.y)) * sign),
            .sign = static_cast<float>(-sign)};
}

/// The triangle's share in the tangent at one of its corners.
glm::vec3 share_at(std::span<const MappedCorner> corners, std::uint32_t corner, const Mapping& mapping) {
    const glm::dvec3 normal = corners[corner].normal;
    const auto flattened = [&](const glm::dvec3& vector) {
        return unit_or_zero(vector - (normal * glm::dot(normal, vector)));
    };
    const auto edge_to = [&](std::uint32_t other) {
        return flattened(glm::dvec3(corners[other].position) - glm::dvec3(corners[corner].position));
    };
    const float cosine = glm::dot(edge_to(next_corner(corner)), edge_to(next_corner(next_corner(corner))));
    return flattened(mapping.along_u) * std::acos(std::clamp(cosine, -1.0F, 1.0F));
}

DisjointSets group_corners(std::span<const std::uint32_t> vertices, std::span<const Mapping> mappings) {
    // An edge is named by the corner that it starts at, and sorted by the vertices at its ends.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    edges.reserve(vertices.size());
    for (std::uint32_t corner = 0; corner < vertices.size(); ++corner) {
        if (mappings[corner / 3].sign == 0) continue;
        const auto [low, high] = std::minmax(vertices[corner], vertices[next_corner(corner)]);
        edges.emplace_back((std::uint64_t{low} << 32U) | high, corner);
    }
    std::ranges::sort(edges);

    DisjointSets groups(vertices.size());
    for (std::size_t index = 1; index < edges.size(); ++index) {
        const std::uint32_t edge = edges[index - 1].second;
        const std::uint32_t twin = edges[index].second;
        const bool meet = edges[index - 1].first == edges[index].first && vertices[edge] != vertices[twin];
        if (!meet || mappings[edge / 3].sign != mappings[twin / 3].sign) continue;
        groups.join(edge, next_corner(twin));
        groups.join(next_corner(edge), twin);
    }
    return groups;
}

}  // namespace

std::vector<glm::vec4> make_tangents(const Source& source, std::uint8_t uv_set) {
    std::vector<MappedCorner> corners(source.corner_count());
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vertex vertex = source.vertex(corner);
        const glm::vec2 uv = uv_set == 0 ? glm::vec2(vertex.uvs) : glm::vec2(vertex.uvs.z, vertex.uvs.w);
        corners[corner] = {.position = vertex.position, .normal = vertex.normal, .uv = uv};
    }
    std::vector<Mapping> mappings(source.primitive_count());
    for (std::size_t triangle = 0; triangle < mappings.size(); ++triangle) {
        mappings[triangle] = mapping_of(std::span(corners).subspan(3 * triangle, 3));
    }
    std::vector<std::uint32_t> vertices(corners.size());
    const std::size_t vertex_count = meshopt_generateVertexRemap(vertices.data(), nullptr, corners.size(),
                                                                 corners.data(), corners.size(), sizeof(MappedCorner));
    DisjointSets groups = group_corners(vertices, mappings);

    // The sums are kept at the first corner of each group.
    std::vector<glm::vec4> sums(corners.size(), {0, 0, 0, 1});
    std::vector<std::optional<std::uint32_t>> group_at_vertex(vertex_count);
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        const Mapping& mapping = mappings[corner / 3];
        if (mapping.sign == 0) continue;
        const std::uint32_t group = groups.find(corner);
        sums[group] = {glm::vec3(sums[group]) + share_at(corners, corner, mapping), mapping.sign};
        group_at_vertex[vertices[corner]] = group;
    }
    std::vector<glm::vec4> tangents(corners.size());
    for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
        // A triangle with no area in the texture borrows from its neighbours.
        const bool borrows = mappings[corner / 3].sign == 0;
        const glm::vec4& sum = sums[borrows ? group_at_vertex[vertices[corner]].value_or(corner) : groups.find(corner)];
        tangents[corner] = {tangent_across(corners[corner].normal, sum), sum.w};
    }
    return tangents;
}

}  // namespace highvane::assets::preparation
