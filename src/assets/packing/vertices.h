// Vertices as a device stores them: three streams, so that each pass fetches only what it reads.
#pragma once

#include <highvane/mesh.h>

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cstdint>
#include <span>

namespace highvane::assets {

/// What any visible surface needs besides its position.
struct SurfaceVertex {
    glm::i16vec4 normal;  ///< Zero for unlit lines and points.
    glm::vec2 uv;
    glm::u16vec4 color;
};

/// What only materials that are not plain read.
struct DetailVertex {
    glm::i16vec4 tangent;
    glm::vec2 second_uv;
};

/// Each fills `vertices` from the mesh's, from `first` on or from the start, with neutral values for the attributes
/// that it lacks.
void pack(const Mesh& mesh, std::size_t first, std::span<SurfaceVertex> vertices);
void pack(const Mesh& mesh, std::span<DetailVertex> vertices);

std::uint64_t stored_bytes(const Mesh& mesh);
/// For one whose shadow proxies are yet to be appended.
inline std::uint64_t stored_bytes_with_proxies(const Mesh& mesh) {
    return stored_bytes(mesh) + 2 * std::span(mesh.indices).size_bytes();
}

}  // namespace highvane::assets
