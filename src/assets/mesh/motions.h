// How the vertices of a mesh move: their influences and their morph deltas.
#pragma once

#include <highvane/mesh.h>

#include <cstdint>
#include <span>
#include <vector>

namespace highvane::assets::preparation {

/// Holds a reference to the mesh. A vertex's "motion" is its influences and position deltas, and its "turn" is its
/// normal and tangent deltas. Each is named by the first vertex of the mesh that has it.
class Motions {
public:
    explicit Motions(const Mesh& mesh);

    /// Whether the mesh has influences or morph targets.
    [[nodiscard]] bool any() const { return !motions_.empty(); }
    [[nodiscard]] std::uint32_t motion_of(std::uint32_t vertex) const { return any() ? motions_[vertex] : 0; }
    [[nodiscard]] std::uint32_t turn_of(std::uint32_t vertex) const { return any() ? turns_[vertex] : 0; }

    /// In the form that PreparedMesh promises.
    [[nodiscard]] std::span<const Influence> influences(std::uint32_t motion) const {
        return std::span(influences_).subspan(motion * slots_, slots_);
    }
    [[nodiscard]] std::span<const MorphTarget> targets() const { return mesh_->morph_targets; }

    /// Adds the influences and deltas of one more vertex.
    void append(Mesh& mesh, std::uint32_t motion, std::uint32_t turn) const;

private:
    void tidy_influences();

    const Mesh* mesh_;
    std::size_t slots_ = 0;
    std::vector<Influence> influences_;
    std::vector<std::uint32_t> motions_;
    std::vector<std::uint32_t> turns_;
};

}  // namespace highvane::assets::preparation
