#include "assets/packing/vertices.h"

#include "core/math.h"

#include <glm/gtc/packing.hpp>

namespace highvane::assets {
namespace {

template <class T>
auto value_or(const std::vector<T>& values, std::size_t index, T neutral) {
    return to_glm(values.empty() ? neutral : values[index]);
}

glm::i16vec4 packed_direction(glm::vec3 direction, float w) {
    const float length = glm::length(direction);
    return glm::packSnorm<std::int16_t>(glm::vec4(length > 0 ? direction / length : direction, w));
}

}  // namespace

void pack(const Mesh& mesh, std::size_t first, std::span<SurfaceVertex> vertices) {
    for (std::size_t i = first; i < first + vertices.size(); ++i) {
        vertices[i - first] = {packed_direction(value_or(mesh.normals, i, {}), 0), value_or(mesh.uvs[0], i, {}),
                               glm::packUnorm<std::uint16_t>(value_or(mesh.colors, i, {1, 1, 1, 1}))};
    }
}

void pack(const Mesh& mesh, std::span<DetailVertex> vertices) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec4 tangent = value_or(mesh.tangents, i, {});
        vertices[i] = {packed_direction(glm::vec3(tangent), tangent.w < 0 ? -1 : 1), value_or(mesh.uvs[1], i, {})};
    }
}

std::uint64_t stored_bytes(const Mesh& mesh) {
    return mesh.positions.size() * (sizeof(Vec3) + sizeof(SurfaceVertex) + sizeof(DetailVertex)) +
           mesh.indices.size() * sizeof(std::uint32_t);
}

}  // namespace highvane::assets
