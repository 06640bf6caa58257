#include "shapes.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

namespace highvane::race {
namespace {

/// The part of one triangle that lies on one side of a cut.
void add_clipped(Shape& to, const std::array<Vertex, 3>& corners, int axis, float at, bool above) {
    const auto first = static_cast<std::uint32_t>(to.vertices.size());
    for (std::size_t corner = 0; corner < 3; ++corner) {
        Vertex a = corners[corner], b = corners[(corner + 1) % 3];
        if ((a.position[axis] > at) == above) to.vertices.push_back(a);
        // Always from the lower end, so that both triangles at an edge get the very same point.
        if (a.position[axis] > b.position[axis]) std::swap(a, b);
        if (a.position[axis] > at || b.position[axis] <= at) continue;
        const float share = (at - a.position[axis]) / (b.position[axis] - a.position[axis]);
        to.vertices.push_back({glm::mix(a.position, b.position, share), glm::mix(a.normal, b.normal, share),
                               glm::mix(a.uv, b.uv, share), glm::mix(a.color, b.color, share), a.tangent});
    }
    for (std::uint32_t last = first + 2; last < to.vertices.size(); ++last)
        to.indices.insert(to.indices.end(), {first, last - 1, last});
}

}  // namespace

Box Box::moved(const mat4& matrix) const {
    Box box;
    for (int corner = 0; corner < 8; ++corner)
        box.add(matrix * vec4(glm::mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1));
    return box;
}

void append(Shape& to, const Shape& from, const mat4& matrix) {
    const mat3 linear(matrix), for_normals = glm::transpose(glm::inverse(linear));
    const bool mirrored = glm::determinant(linear) < 0;
    const auto first = static_cast<std::uint32_t>(to.vertices.size());
    for (std::size_t index = 0; index < from.indices.size(); ++index)
        to.indices.push_back(first + from.indices[mirrored ? from.indices.size() - 1 - index : index]);
    for (Vertex vertex : from.vertices) {
        vertex.position = matrix * vec4(vertex.position, 1);
        vertex.normal = glm::normalize(for_normals * vertex.normal);
        vertex.tangent = {glm::normalize(linear * vec3(vertex.tangent)), vertex.tangent.w * (mirrored ? -1.0F : 1.0F)};
        to.vertices.push_back(vertex);
        to.box.add(vertex.position);
    }
}

void make_tangents(Shape& shape) {
    std::vector<vec3> along(shape.vertices.size(), vec3(0)), up = along;
    for (std::size_t first = 0; first + 2 < shape.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return shape.vertices[shape.indices[first + index]]; };
        const vec3 e = corner(1).position - corner(0).position, f = corner(2).position - corner(0).position;
        const vec2 s = corner(1).uv - corner(0).uv, t = corner(2).uv - corner(0).uv;
        const float side = s.x * t.y < s.y * t.x ? -1 : 1;
        for (std::size_t index = first; index < first + 3; ++index) {
            along[shape.indices[index]] += (e * t.y - f * s.y) * side;
            up[shape.indices[index]] -= (f * s.x - e * t.x) * side;
        }
    }
    for (std::size_t index = 0; index < along.size(); ++index) {
        Vertex& vertex = shape.vertices[index];
        const vec3 tangent = along[index] - vertex.normal * glm::dot(vertex.normal, along[index]);
        if (glm::dot(tangent, tangent) < 1e-20F) continue;
        vertex.tangent = {glm::normalize(tangent),
                          glm::dot(glm::cross(vertex.normal, tangent), up[index]) < 0 ? -1 : 1};
    }
}

void optimize(Shape& shape) {
    std::vector<std::uint32_t> remap(shape.vertices.size());
    std::uint32_t* indices = shape.indices.data();
    Vertex* vertices = shape.vertices.data();
    const std::size_t count = shape.indices.size();
    const std::size_t unique =
        meshopt_generateVertexRemap(remap.data(), indices, count, vertices, remap.size(), sizeof(Vertex));
    meshopt_remapIndexBuffer(indices, indices, count, remap.data());
    meshopt_remapVertexBuffer(vertices, vertices, remap.size(), sizeof(Vertex), remap.data());
    meshopt_optimizeVertexCache(indices, indices, count, unique);
    shape.vertices.resize(meshopt_optimizeVertexFetch(vertices, indices, count, vertices, unique, sizeof(Vertex)));
}

Shape caster_of(Shape shape, bool keep_uvs) {
    for (Vertex& vertex : shape.vertices) vertex = {.position = vertex.position, .uv = keep_uvs ? vertex.uv : vec2(0)};
    optimize(shape);
    return shape;
}

std::vector<Level> coarser_levels(const Shape& shape) {
    // Vertices that differ only in their normals are one point to the simplifier.
    std::map<std::array<float, 5>, std::uint32_t> known;
    std::vector<vec3> points;
    std::vector<std::vector<std::uint32_t>> twins;
    std::vector<std::uint32_t> welded;
    for (const std::uint32_t index : shape.indices) {
        const Vertex& vertex = shape.vertices[index];
        const auto [entry, is_new] =
            known.try_emplace({vertex.position.x, vertex.position.y, vertex.position.z, vertex.uv.x, vertex.uv.y},
                              static_cast<std::uint32_t>(points.size()));
        if (is_new) {
            points.push_back(vertex.position);
            twins.emplace_back();
        }
        twins[entry->second].push_back(index);
        welded.push_back(entry->second);
    }

    std::vector<Level> levels;
    const float extent = meshopt_simplifyScale(&points[0].x, points.size(), sizeof(vec3));
    for (int divisor = 512; divisor >= 8; divisor /= 2) {
        std::vector<std::uint32_t> kept(welded.size());
        float error = 0;
        kept.resize(meshopt_simplify(kept.data(), welded.data(), welded.size(), &points[0].x, points.size(),
                                     sizeof(vec3), 0, 1 / static_cast<float>(divisor), 0, &error));
        const std::size_t before = (levels.empty() ? shape : levels.back().shape).indices.size();
        if (kept.empty() || 100 * kept.size() > 85 * before) continue;

        // Each corner takes the one of its normals that best fits its new face.
        Shape level{.vertices = shape.vertices, .box = shape.box};
        for (std::size_t corner = 0; corner < kept.size(); ++corner) {
            const auto point = [&](std::size_t index) { return points[kept[corner / 3 * 3 + index]]; };
            const vec3 face = glm::cross(point(1) - point(0), point(2) - point(0));
            const auto fit = [&](std::uint32_t index) { return glm::dot(shape.vertices[index].normal, face); };
            level.indices.push_back(std::ranges::max(twins[kept[corner]], {}, fit));
        }
        optimize(level);
        levels.push_back({std::move(level), std::max(error * extent, levels.empty() ? 0 : levels.back().error)});
    }
    return levels;
}

std::array<Shape, 2> cut(const Shape& shape, int axis, float at) {
    std::array<Shape, 2> halves;
    for (const bool above : {false, true}) {
        Shape& half = halves[above ? 1 : 0];
        for (std::size_t first = 0; first + 2 < shape.indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) { return shape.vertices[shape.indices[first + index]]; };
            add_clipped(half, {corner(0), corner(1), corner(2)}, axis, at, above);
        }
        for (const Vertex& vertex : half.vertices) half.box.add(vertex.position);
    }
    return halves;
}

}  // namespace highvane::race
