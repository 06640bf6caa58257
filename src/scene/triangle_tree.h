// Finds where a ray first meets the triangles of one mesh.
#pragma once

#include <highvane/mesh.h>

#include "core/math.h"

#include <optional>
#include <span>
#include <vector>

namespace highvane::scene {

/// The points `origin + direction * t`, for t from 0 to `end`. A transform keeps t.
struct Segment {
    glm::dvec3 origin;
    glm::dvec3 direction;
    double end;

    /// The least t inside a box, if there is any.
    [[nodiscard]] std::optional<double> entry(const WorldBox& box) const;
};

struct TriangleHit {
    double t;
    std::uint32_t triangle;
    glm::dvec3 normal;  ///< On the ray's side, of any length.
};

/// A mesh's triangles, with their corners in places that may be other than the mesh's own.
struct Triangles {
    std::span<const Vec3> positions;
    std::span<const std::uint32_t> indices;  ///< If empty, the vertices are taken in order.

    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>((indices.empty() ? positions.size() : indices.size()) / 3);
    }
    [[nodiscard]] glm::vec3 corner(std::size_t triangle, std::size_t which) const {
        return to_glm(positions[indices.empty() ? 3 * triangle + which : indices[3 * triangle + which]]);
    }
    /// A hit shortens the segment. No ray slips between triangles that share an edge or a corner.
    void test(std::uint32_t triangle, bool both_sides, Segment& segment, std::optional<TriangleHit>& nearest) const;
};

class TriangleTree {
public:
    explicit TriangleTree(const Triangles& triangles);

    /// Takes the triangles that it was made from.
    [[nodiscard]] std::optional<TriangleHit> cast(const Triangles& triangles, bool both_sides, Segment segment) const;

private:
    /// It holds a run of `order_`. The first half of a branch follows it directly.
    struct Node {
        Box box;
        std::uint32_t first;
        std::uint32_t count;
        std::uint32_t second_half = 0;
    };

    void split(std::span<const Box> boxes, std::uint32_t first, std::uint32_t count);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> order_;
};

}  // namespace highvane::scene
