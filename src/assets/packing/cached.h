// Prepared meshes and texels, by way of a cache. Each gives the same bytes as the function that it stands for.
#pragma once

#include "assets/mesh/prepare.h"
#include "assets/packing/texels.h"
#include "core/cache/store.h"

namespace highvane::caching {

template <>
inline constexpr bool is_plain<Influence> = true;
template <>
inline constexpr bool is_plain<assets::Lod> = true;
template <>
inline constexpr bool is_plain<Box> = true;

HIGHVANE_MEMBERS(MorphTarget, positions, normals, tangents);
HIGHVANE_MEMBERS(Mesh, positions, normals, tangents, uvs, colors, indices, topology, influences, morph_targets,
                 dynamic);
HIGHVANE_MEMBERS(assets::Chunk, box, lods);
HIGHVANE_MEMBERS(assets::PreparedMesh, mesh, chunks, box);
HIGHVANE_MEMBERS(assets::TexelUse, srgb, alpha_cutoff, scale, premultiplied);

}  // namespace highvane::caching

namespace highvane::assets {

PreparedMesh cached_mesh(const Cache& cache, const Mesh& source, std::optional<std::uint8_t> tangent_uv_set);
PreparedTexels cached_texels(const Cache& cache, const Image& image, const TexelUse& use);

}  // namespace highvane::assets
