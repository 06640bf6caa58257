#include "assets/packing/cached.h"

#include <algorithm>

namespace highvane::assets {
namespace {

/// Anything smaller is prepared in about the time that a file takes.
constexpr std::size_t fewest_cached_vertices = 64;
constexpr std::size_t fewest_cached_texel_bytes = std::size_t{64} << 10U;

bool has_whole_vertices(const Mesh& mesh, const Mesh& source) {
    const std::size_t count = mesh.positions.size();
    const auto fit = [&](const auto&... lists) { return ((lists.empty() || lists.size() == count) && ...); };
    std::uint32_t last_joint = 0;
    for (const Influence& influence : source.influences) last_joint = std::max(last_joint, influence.joint);
    return count > 0 && fit(mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors) &&
           mesh.influences.size() % count == 0 && mesh.influences.empty() == source.influences.empty() &&
           mesh.morph_targets.size() == source.morph_targets.size() &&
           std::ranges::all_of(mesh.influences, [&](const Influence& it) { return it.joint <= last_joint; }) &&
           std::ranges::all_of(mesh.morph_targets,
                               [&](const MorphTarget& it) { return fit(it.positions, it.normals, it.tangents); });
}

bool stays_in_bounds(const PreparedMesh& prepared, const Mesh& source) {
    const Mesh& mesh = prepared.mesh;
    if (mesh.topology != source.topology || mesh.dynamic) return false;
    if (prepared.chunks.empty()) return mesh == Mesh{.topology = source.topology};
    const std::uint32_t corners = corners_of(mesh.topology);
    const auto is_whole = [&](const Lod& lod) {
        return lod.first_index % corners == 0 && lod.index_count % corners == 0 &&
               std::uint64_t{lod.first_index} + lod.index_count <= mesh.indices.size();
    };
    return has_whole_vertices(mesh, source) && mesh.indices.size() % corners == 0 &&
           std::ranges::all_of(mesh.indices, [&](std::uint32_t index) { return index < mesh.positions.size(); }) &&
           std::ranges::all_of(prepared.chunks, [&](const Chunk& chunk) {
               return !chunk.lods.empty() && chunk.lods.size() <= max_lods && std::ranges::all_of(chunk.lods, is_whole);
           });
}

}  // namespace

PreparedMesh cached_mesh(const Cache& cache, const Mesh& source, std::optional<std::uint8_t> tangent_uv_set) {
    const auto prepare = [&] { return prepare_mesh(source, tangent_uv_set); };
    caching::Store* store = caching::Store::of(cache);
    if (store == nullptr || source.dynamic || source.positions.size() < fewest_cached_vertices) return prepare();
    return store->get(store->key(caching::Kind::mesh, source, tangent_uv_set), prepare,
                      [&](const PreparedMesh& found) { return stays_in_bounds(found, source); });
}

PreparedTexels cached_texels(const Cache& cache, const Image& image, const TexelUse& use) {
    caching::Store* store = caching::Store::of(cache);
    const std::uint32_t levels = prepared_levels(image);
    if (store == nullptr || levels == image.levels || image.bytes.size() < fewest_cached_texel_bytes)
        return prepare_texels(image, use);

    // The first level is three quarters of all, and is not stored where it is the image itself.
    const std::size_t known = keeps_its_texels(image, use) ? image.bytes.size() : 0;
    const caching::Key key = store->key(caching::Kind::mips, image, use);
    std::tuple<bool, std::vector<std::uint8_t>> entry;
    const std::vector<std::uint8_t>& rest = std::get<1>(entry);
    if (store->load(key, entry, [&] { return known + rest.size() == prepared_bytes(image); })) {
        PreparedTexels texels{levels, {}, std::get<0>(entry)};
        texels.bytes.reserve(known + rest.size());
        for (const auto part : {std::span(image.bytes).first(known), std::span(rest)})
            texels.bytes.insert(texels.bytes.end(), part.begin(), part.end());
        return texels;
    }
    PreparedTexels texels = prepare_texels(image, use);
    store->save(key, caching::Pieces(texels.uncut, std::span(texels.bytes).subspan(known)));
    return texels;
}

}  // namespace highvane::assets
