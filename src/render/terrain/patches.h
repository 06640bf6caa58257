// What a terrain's patches are drawn with, worked out from its samples. It needs no device.
#pragma once

#include <highvane/mesh.h>

#include "render/terrain/rules.h"
#include "scene/ground.h"

#include <array>

namespace highvane::render {

static_assert(cells_a_patch == scene::patch_cells && cells_a_patch == 1 << (patch_levels - 1));

using LevelErrors = std::array<float, patch_levels>;

/// The grid that all patches share, at each level in turn. Its positions are columns and rows.
Mesh patch_grid();
/// The first index and the number of indices of a level in that.
uvec2 grid_range(uint level);

/// For each level, how far it strays from the true heights at most.
LevelErrors level_errors(const scene::Land& land, glm::ivec2 patch);

/// A bit for each layer that may show on a patch. What lies below one that covers all of it cannot.
uint layers_on(const scene::Land& land, glm::ivec2 patch);

/// The rise along X and Z for each unit of length, from the samples on both sides. `beyond(sample)` may give the height
/// of one just past the terrain's edge.
template <class Beyond>
glm::vec2 gradient_at(const scene::Land& land, glm::ivec2 sample, const Beyond& beyond) {
    glm::vec2 gradient(0);
    for (int axis = 0; axis < 2; ++axis) {
        int span = 0;
        for (const int way : {-1, 1}) {
            glm::ivec2 next = sample;
            next[axis] += way;
            const bool inside = next[axis] >= 0 && next[axis] <= land.last()[axis];
            const std::optional<float> height = inside ? land.height(next) : beyond(next);
            gradient[axis] += static_cast<float>(way) * height.value_or(land.height(sample));
            span += height ? 1 : 0;
        }
        gradient[axis] /= static_cast<float>(span * land.spacing[axis]);
    }
    return gradient;
}

/// A layer's rules, as LayerRow has them.
LayerRow rules_of(const TerrainLayer& layer, const scene::Land& land);

}  // namespace highvane::render
