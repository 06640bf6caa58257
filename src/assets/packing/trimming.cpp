#include "assets/packing/trimming.h"

#include "core/slots.h"

#include <algorithm>
#include <span>

namespace highvane::assets {
namespace {

std::span<const Lod> levels_left(const Chunk& chunk, float error) {
    const auto too_coarse = std::ranges::find_if(chunk.lods, [&](const Lod& lod) { return lod.error > error; });
    return {too_coarse - 1, chunk.lods.end()};
}

}  // namespace

std::uint64_t indices_left(const PreparedMesh& prepared, float error) {
    std::uint64_t count = 0;
    for (const Chunk& chunk : prepared.chunks) {
        for (const Lod& lod : levels_left(chunk, error)) count += lod.index_count;
    }
    return count;
}

PreparedMesh trimmed(const PreparedMesh& prepared, float error) {
    const Mesh& whole = prepared.mesh;
    PreparedMesh result{.mesh = {.topology = whole.topology}, .box = prepared.box};
    Mesh& mesh = result.mesh;
    std::vector<std::uint32_t> new_index(whole.positions.size(), no_index);
    std::vector<std::uint32_t> kept;
    for (const Chunk& chunk : prepared.chunks) {
        std::vector<Lod>& lods = result.chunks.emplace_back(chunk.box).lods;
        for (const Lod& lod : levels_left(chunk, error)) {
            lods.push_back(
                {static_cast<std::uint32_t>(mesh.indices.size()), lod.index_count, lods.empty() ? 0 : lod.error});
            for (const std::uint32_t vertex : std::span(whole.indices).subspan(lod.first_index, lod.index_count)) {
                if (new_index[vertex] == no_index) {
                    new_index[vertex] = static_cast<std::uint32_t>(kept.size());
                    kept.push_back(vertex);
                }
                mesh.indices.push_back(new_index[vertex]);
            }
        }
    }
    const auto gather = [&](const auto& all, auto& some) {
        if (all.empty()) return;
        some.reserve(kept.size());
        for (const std::uint32_t vertex : kept) some.push_back(all[vertex]);
    };
    gather(whole.positions, mesh.positions);
    gather(whole.normals, mesh.normals);
    gather(whole.tangents, mesh.tangents);
    gather(whole.uvs[0], mesh.uvs[0]);
    gather(whole.uvs[1], mesh.uvs[1]);
    gather(whole.colors, mesh.colors);
    return result;
}

}  // namespace highvane::assets
