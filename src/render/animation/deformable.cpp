#include "render/animation/deformable.h"

#include <bit>

namespace highvane::render {
namespace {

template <class Tangent>
mat3 vectors_of(const std::vector<Vec3>& positions, const std::vector<Vec3>& normals,
                const std::vector<Tangent>& tangents, std::size_t vertex) {
    const auto at = [&](const auto& values) { return values.empty() ? vec3(0) : vec3(to_glm(values[vertex])); };
    return {at(positions), at(normals), at(tangents)};
}

mat3 vectors_of(const auto& source, std::size_t vertex) {
    return vectors_of(source.positions, source.normals, source.tangents, vertex);
}

/// The sums are rounded and not the weights, so that they add up to exactly 1.
void pack_influences(std::span<const Influence> influences, std::span<uint> words) {
    constexpr float steps = 0xFFFF;
    float sum = 0;
    uint given = 0;
    for (std::size_t i = 0; i < influences.size(); ++i) {
        sum += influences[i].weight;
        const bool last = i + 1 == influences.size() || influences[i + 1].weight == 0;
        const auto due = static_cast<uint>(last ? steps : min(std::round(sum * steps), steps));
        words[i] = influences[i].joint << joint_shift | (due - std::exchange(given, due));
    }
}

}  // namespace

Deformable::Deformable(gpu::Frame& frame, Heap& heap, assets::PreparedMesh prepared)
    : mesh_(std::move(prepared.mesh)),
      influence_count_(static_cast<std::uint32_t>(mesh_.influences.size() / mesh_.positions.size())),
      influences_(heap.allocate(mesh_.influences.size() * sizeof(uint))),
      deltas_(heap.allocate(mesh_.morph_targets.size() * mesh_.positions.size() * sizeof(VertexVectors))) {
    const assets::Lod& full = prepared.chunks.front().lods.front();
    full_level_vertices_ = std::ranges::max(std::span(mesh_.indices).subspan(full.first_index, full.index_count)) + 1;

    const std::span<uint> words = influences_.stage<uint>(frame);
    for (std::size_t first = 0; first < words.size(); first += influence_count_) {
        pack_influences(std::span(mesh_.influences).subspan(first, influence_count_), words.subspan(first));
    }
    auto delta = deltas_.stage<VertexVectors>(frame).begin();
    for (const MorphTarget& target : mesh_.morph_targets) {
        for (std::size_t vertex = 0; vertex < mesh_.positions.size(); ++vertex) {
            *delta++ = std::bit_cast<VertexVectors>(vectors_of(target, vertex));
        }
    }
}

void Deformable::describe(PosedPart& part, bool skinned) const {
    part.influences = influences_.address();
    part.influence_count = skinned ? influence_count_ : 0;
    part.deltas = deltas_.address();
}

std::uint32_t Deformable::vertex_count(bool all_levels) const {
    return all_levels ? static_cast<std::uint32_t>(mesh_.positions.size()) : full_level_vertices_;
}

void Deformable::deform(std::span<const glm::mat4> palette, std::span<const float> weights,
                        std::span<VertexVectors> result) const {
    for (std::size_t vertex = 0; vertex < result.size(); ++vertex) {
        mat3 vectors = vectors_of(mesh_, vertex);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            if (weights[target] != 0) vectors += vectors_of(mesh_.morph_targets[target], vertex) * weights[target];
        }
        if (!palette.empty()) {
            mat4 matrix(0);
            for (const auto& [joint, weight] :
                 std::span(mesh_.influences).subspan(vertex * influence_count_, influence_count_)) {
                if (weight > 0) matrix += palette[joint] * weight;
            }
            vectors = {matrix * vec4(vectors[0], 1), normal_matrix(mat3(matrix)) * vectors[1],
                       mat3(matrix) * vectors[2]};
        }
        result[vertex] = std::bit_cast<VertexVectors>(vectors);
    }
}

}  // namespace highvane::render
