// Brings influences into one form, and finds the vertices that move alike.
#include "assets/mesh/motions.h"

#include "core/math.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace highvane::assets::preparation {
namespace {

/// Leaves each joint that has weight once, the heaviest first, with weights that add up to 1.
void tidy(std::vector<Influence>& influences) {
    const std::uint32_t first_joint = influences[0].joint;
    std::erase_if(influences, [](const Influence& influence) { return influence.weight <= 0; });
    if (influences.empty()) influences.push_back({.joint = first_joint, .weight = 1});
    // Sums are taken in this order, so that the order in the source does not change their rounding.
    std::ranges::sort(influences, {}, [](const Influence& one) { return std::pair(one.joint, one.weight); });
    double total = 0;
    for (const Influence& influence : influences) total += influence.weight;
    std::size_t kept = 0;
    for (std::size_t next = 0; next < influences.size();) {
        const std::uint32_t joint = influences[next].joint;
        double weight = 0;
        while (next < influences.size() && influences[next].joint == joint) weight += influences[next++].weight;
        influences[kept++] = {.joint = joint, .weight = static_cast<float>(weight / total)};
    }
    influences.resize(kept);
    std::ranges::sort(influences, {}, [](const Influence& one) { return std::pair(-one.weight, one.joint); });
}

/// Splits groups of vertices where `value_of(vertex)` differs in its bytes. Groups are named by their first vertex.
template <class ValueOf>
void split_groups(std::vector<std::uint32_t>& groups, ValueOf value_of) {
    struct Key {
        std::uint32_t group = 0;
        decltype(value_of(0)) value;
    };
    std::vector<Key> keys(groups.size());
    for (std::size_t vertex = 0; vertex < keys.size(); ++vertex) keys[vertex] = {groups[vertex], value_of(vertex)};
    std::vector<std::uint32_t> vertices(keys.size());
    std::iota(vertices.begin(), vertices.end(), 0U);
    // A shadow index buffer takes triangles, so the list is padded.
    vertices.resize((vertices.size() + 2) / 3 * 3);
    meshopt_generateShadowIndexBuffer(vertices.data(), vertices.data(), vertices.size(), keys.data(), keys.size(),
                                      sizeof(Key), sizeof(Key));
    vertices.resize(keys.size());
    groups = std::move(vertices);
}

void split_by_deltas(std::vector<std::uint32_t>& groups, std::span<const Vec3> deltas) {
    // Adding zero turns -0 into +0.
    if (!deltas.empty()) split_groups(groups, [&](std::size_t vertex) { return to_glm(deltas[vertex]) + 0.0F; });
}

}  // namespace

Motions::Motions(const Mesh& mesh) : mesh_(&mesh) {
    if (mesh.positions.empty() || (mesh.influences.empty() && mesh.morph_targets.empty())) return;
    motions_.resize(mesh.positions.size());
    turns_.resize(mesh.positions.size());
    if (!mesh.influences.empty()) tidy_influences();
    for (std::size_t slot = 0; slot < slots_; ++slot) {
        split_groups(motions_, [&](std::size_t vertex) { return influences_[(vertex * slots_) + slot]; });
    }
    for (const MorphTarget& target : mesh.morph_targets) {
        split_by_deltas(motions_, target.positions);
        split_by_deltas(turns_, target.normals);
        split_by_deltas(turns_, target.tangents);
    }
}

void Motions::tidy_influences() {
    const std::size_t vertex_count = mesh_->positions.size();
    const std::size_t given = mesh_->influences.size() / vertex_count;
    std::vector<Influence> padded;
    padded.reserve(mesh_->influences.size());
    std::vector<Influence> own;
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        const auto source = std::span(mesh_->influences).subspan(vertex * given, given);
        own.assign(source.begin(), source.end());
        tidy(own);
        slots_ = std::max(slots_, own.size());
        own.resize(given, {.joint = own[0].joint});
        padded.insert(padded.end(), own.begin(), own.end());
    }
    for (std::size_t index = 0; index < padded.size(); ++index) {
        if (index % given < slots_) influences_.push_back(padded[index]);
    }
}

void Motions::append(Mesh& mesh, std::uint32_t motion, std::uint32_t turn) const {
    for (const Influence& influence : influences(motion)) mesh.influences.push_back(influence);
    mesh.morph_targets.resize(targets().size());
    for (std::size_t index = 0; index < targets().size(); ++index) {
        const MorphTarget& from = targets()[index];
        MorphTarget& to = mesh.morph_targets[index];
        if (!from.positions.empty()) to.positions.push_back(from.positions[motion]);
        if (!from.normals.empty()) to.normals.push_back(from.normals[turn]);
        if (!from.tangents.empty()) to.tangents.push_back(from.tangents[turn]);
    }
}

}  // namespace highvane::assets::preparation
