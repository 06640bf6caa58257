#include "render/terrain/tiling.h"

namespace highvane::render {
namespace {

/// Samples less than this share of their spacing apart count as one.
constexpr double same_sample = 1e-2;

}  // namespace

Tiling::Tiling(const scene::State& scene, std::uint32_t terrain)
    : slot_(terrain), land_(&scene.terrains[scene.terrains.id_at(terrain)]) {
    scene.terrains.for_each([&](TerrainId id, const scene::Land& other) {
        if (id.index != terrain && near_in_plan(land_->box, other.box, land_->spacing.x * same_sample))
            others_.emplace_back(id.index, &other);
    });
}

std::optional<PatchOf> Tiling::neighbour(glm::ivec2 patch, int side) const {
    const int axis = side / 2;
    const bool after = side % 2 == 1;
    glm::ivec2 next = patch;
    next[axis] += after ? 1 : -1;
    if (next[axis] >= 0 && next[axis] < land_->patch_counts()[axis]) return PatchOf{slot_, next};

    const auto side_of = [axis](const scene::Land& land, glm::ivec2 which, bool far) {
        scene::GridSpan ends = land.samples_of(which);
        ends.first[axis] = ends.last[axis] = far ? ends.last[axis] : ends.first[axis];
        return ends;
    };
    const scene::GridSpan ours = side_of(*land_, patch, after);
    for (const auto& [slot, other] : others_) {
        const glm::dvec2 start = (land_->point_of(ours.first) - other->point_of({0, 0})) / other->spacing;
        glm::ivec2 facing =
            clamp((start + 0.5) / double{scene::patch_cells}, glm::dvec2(0), glm::dvec2(other->patch_counts() - 1));
        facing[axis] = after ? 0 : other->patch_counts()[axis] - 1;
        const scene::GridSpan theirs = side_of(*other, facing, !after);
        const double gap = distance(land_->point_of(ours.first), other->point_of(theirs.first)) +
                           distance(land_->point_of(ours.last), other->point_of(theirs.last));
        if (ours.last - ours.first == theirs.last - theirs.first && gap < land_->spacing[axis] * same_sample)
            return PatchOf{slot, facing};
    }
    return std::nullopt;
}

std::optional<float> Tiling::height_beyond(glm::ivec2 sample) const {
    const glm::ivec2 edge = clamp(sample, glm::ivec2(0), land_->last());
    for (const auto& [slot, other] : others_) {
        const std::optional<scene::Surface> there = other->surface_at(land_->point_of(sample));
        const std::optional<scene::Surface> seam = other->surface_at(land_->point_of(edge));
        if (there && seam &&
            std::abs(seam->height - land_->corner.y - land_->height(edge)) < land_->spacing.x * same_sample)
            return static_cast<float>(there->height - land_->corner.y);
    }
    return std::nullopt;
}

}  // namespace highvane::render
