#include "scene/triangle_tree.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace highvane::scene {

std::optional<double> Segment::entry(const WorldBox& box) const {
    constexpr double rounding = 1 + 1e-9;
    if (box.empty()) return std::nullopt;
    double first = 0;
    double last = end;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < box.min[axis] || origin[axis] > box.max[axis]) return std::nullopt;
            continue;
        }
        const double step = 1 / direction[axis];
        const double low = (box.min[axis] - origin[axis]) * step;
        const double high = (box.max[axis] - origin[axis]) * step;
        first = std::max(first, std::min(low, high));
        last = std::min(last, std::max(low, high));
    }
    return first <= last * rounding ? std::optional(first) : std::nullopt;
}

void Triangles::test(std::uint32_t triangle, bool both_sides, Segment& segment,
                     std::optional<TriangleHit>& nearest) const {
    const glm::dvec3 a = glm::dvec3(corner(triangle, 0)) - segment.origin;
    const glm::dvec3 b = glm::dvec3(corner(triangle, 1)) - segment.origin;
    const glm::dvec3 c = glm::dvec3(corner(triangle, 2)) - segment.origin;
    // Seen along the ray, a corner is the same point for all its triangles. Rounding two products can make them equal
    // but never reverses their order, so no triangle that has the ray inside it is missed.
    const glm::dvec3 along = segment.direction;
    const glm::dvec3 right =
        cross(along, std::abs(along.x) < std::abs(along.y) ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
    const glm::dmat2x3 plane(right, cross(along, right));
    const glm::dmat2x3 seen = transpose(glm::dmat3x2(a * plane, b * plane, c * plane));
    const auto next = [](const glm::dvec3& values) { return glm::dvec3(values.y, values.z, values.x); };
    const glm::dvec3 forth = seen[0] * next(seen[1]);
    const glm::dvec3 back = seen[1] * next(seen[0]);
    const bool front = all(lessThanEqual(forth, back));
    if (!front && !(both_sides && all(greaterThanEqual(forth, back)))) return;
    const glm::dvec3 normal = cross(b - a, c - a);
    const double t = dot(normal, a) / dot(normal, segment.direction);
    if (!(t >= 0 && t < segment.end)) return;
    segment.end = t;
    nearest = {t, triangle, front ? normal : -normal};
}

TriangleTree::TriangleTree(const Triangles& triangles) : order_(triangles.count()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::vector<Box> boxes(order_.size());
    for (std::size_t corner = 0; corner < 3 * boxes.size(); ++corner)
        boxes[corner / 3].add(triangles.corner(corner / 3, corner % 3));
    split(boxes, 0, triangles.count());
}

void TriangleTree::split(std::span<const Box> boxes, std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t most_in_a_leaf = 4;
    const std::span<std::uint32_t> members = std::span(order_).subspan(first, count);
    Box box;
    Box centers;
    for (const std::uint32_t triangle : members) {
        box.add(boxes[triangle]);
        centers.add(boxes[triangle].center());
    }
    const std::size_t index = nodes_.size();
    nodes_.push_back({box, first, count});
    if (count <= most_in_a_leaf) return;

    const glm::vec3 spread = centers.extent();
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    std::ranges::nth_element(members, members.begin() + count / 2, {},
                             [&](std::uint32_t triangle) { return boxes[triangle].center()[axis]; });
    split(boxes, first, count / 2);
    nodes_[index].second_half = static_cast<std::uint32_t>(nodes_.size());
    split(boxes, first + count / 2, count - count / 2);
}

std::optional<TriangleHit> TriangleTree::cast(const Triangles& triangles, bool both_sides, Segment segment) const {
    std::optional<TriangleHit> nearest;
    // Each level halves a count of 32 bits.
    std::array<std::uint32_t, 33> waiting{0};
    for (std::size_t count = 1; count > 0;) {
        const std::uint32_t index = waiting.at(--count);
        const Node& node = nodes_[index];
        if (!segment.entry({node.box.min, node.box.max})) continue;
        if (node.second_half == 0) {
            for (const std::uint32_t triangle : std::span(order_).subspan(node.first, node.count))
                triangles.test(triangle, both_sides, segment, nearest);
            continue;
        }
        const glm::dvec3 onward = nodes_[node.second_half].box.center() - nodes_[index + 1].box.center();
        const bool in_order = dot(onward, segment.direction) > 0;
        waiting.at(count++) = in_order ? node.second_half : index + 1;
        waiting.at(count++) = in_order ? index + 1 : node.second_half;
    }
    return nearest;
}

}  // namespace highvane::scene
