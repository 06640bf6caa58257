// The peer's meshes, and what is done to them before they are drawn.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace highvane::race {

using glm::mat3, glm::mat4, glm::vec2, glm::vec3, glm::vec4;

struct Box {
    vec3 low{std::numeric_limits<float>::max()};
    vec3 high{std::numeric_limits<float>::lowest()};

    void add(vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    [[nodiscard]] vec3 middle() const { return (low + high) / 2.0F; }
    [[nodiscard]] vec3 size() const { return high - low; }
    [[nodiscard]] float radius() const { return glm::length(size()) / 2; }
    [[nodiscard]] Box moved(const mat4& matrix) const;
};

struct Vertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};
    vec2 uv{0};
    vec4 color{1};
    vec4 tangent{1, 0, 0, 1};
};

struct Shape {
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    Box box{};
};

struct Level {
    Shape shape{};
    float error = 0;  ///< The furthest that it strays from the full shape.
};

void append(Shape& to, const Shape& from, const mat4& matrix);
void make_tangents(Shape& shape);
/// Joins equal vertices, and orders them for the vertex cache.
void optimize(Shape& shape);
/// With only what a shadow map needs, so that many more vertices are shared.
Shape caster_of(Shape shape, bool keep_uvs);
/// Ever coarser copies. They keep the seams of the texture, but not hard edges.
std::vector<Level> coarser_levels(const Shape& shape);
/// What lies below and above `at` along an axis.
std::array<Shape, 2> cut(const Shape& shape, int axis, float at);

}  // namespace highvane::race
