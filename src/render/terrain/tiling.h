// How the terrains of a scene lie next to each other.
#pragma once

#include "scene/state.h"

namespace highvane::render {

struct PatchOf {
    std::uint32_t terrain;  ///< Its slot.
    glm::ivec2 patch;
    auto operator<=>(const PatchOf& other) const {
        return std::tie(terrain, patch.y, patch.x) <=> std::tie(other.terrain, other.patch.y, other.patch.x);
    }
    bool operator==(const PatchOf&) const = default;
};

/// One terrain, with those that touch it.
class Tiling {
public:
    Tiling(const scene::State& scene, std::uint32_t terrain);

    /// The patch that shares a side, sample for sample. Sides are numbered as in PatchRow.
    [[nodiscard]] std::optional<PatchOf> neighbour(glm::ivec2 patch, int side) const;
    /// Of a sample past its edge, if another terrain goes on from there. It is above this one's corner.
    [[nodiscard]] std::optional<float> height_beyond(glm::ivec2 sample) const;

private:
    std::uint32_t slot_;
    const scene::Land* land_;
    std::vector<std::pair<std::uint32_t, const scene::Land*>> others_;
};

/// Whether two boxes in ground coordinates overlap as seen from above, or are less than `gap` apart.
inline bool near_in_plan(const WorldBox& a, const WorldBox& b, double gap) {
    return a.min.x <= b.max.x + gap && b.min.x <= a.max.x + gap && a.min.z <= b.max.z + gap && b.min.z <= a.max.z + gap;
}

}  // namespace highvane::render
