#include "scene/ground.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>

namespace highvane::scene {

WorldBox to_world(const WorldBox& on_ground, const Space& space) {
    WorldBox box;
    if (on_ground.empty()) return box;
    box.add(ground_axes(space) * on_ground.min);
    box.add(ground_axes(space) * on_ground.max);
    return box;
}

Land::Land(Terrain source, const Space& space)
    : terrain(std::move(source)),
      corner(to_ground(to_glm(terrain.corner), space)),
      spacing(glm::dvec2(to_glm(terrain.size)) / glm::dvec2(last())),
      patch_heights_(static_cast<std::size_t>(patch_counts().x) * patch_counts().y) {
    bound({{0, 0}, patch_counts() - 1});
}

void Land::edit(const TerrainEdit& edit) {
    const glm::ivec2 first(edit.first.x, edit.first.y);
    const GridSpan span{first, first + glm::ivec2(edit.samples.width, edit.samples.height) - 1};
    // All that can run out of memory comes first.
    if (!edit.colors.empty()) terrain.colors.reserve(terrain.heights.size());
    if (!edit.holes.empty()) terrain.holes.reserve(terrain.heights.size());
    edited_patches.make_room_for(patch_heights_.size());
    const auto write = [&](auto values, auto& stored, auto neutral) {
        if (values.empty()) return;
        stored.resize(terrain.heights.size(), neutral);
        auto value = values.begin();
        span.each([&](glm::ivec2 sample) { stored[index_of(sample)] = *value++; });
    };
    write(edit.heights, terrain.heights, 0.0F);
    write(edit.colors, terrain.colors, Vec3{1, 1, 1});
    write(edit.holes, terrain.holes, std::uint8_t{0});
    // Slopes change one sample further out.
    const GridSpan patches = patches_with({span.first - 1, span.last + 1});
    bound(patches);
    patches.each([&](glm::ivec2 patch) { edited_patches.touch(patch_index(patch)); });
}

void Land::bound(const GridSpan& patches) {
    tbb::parallel_for(patches.first.y, patches.last.y + 1, [&](int row) {
        GridSpan{{patches.first.x, row}, {patches.last.x, row}}.each([&](glm::ivec2 patch) {
            glm::vec2 range(height(patch * patch_cells));
            samples_of(patch).each([&](glm::ivec2 sample) {
                range = {std::min(range.x, height(sample)), std::max(range.y, height(sample))};
            });
            patch_heights_[patch_index(patch)] = range;
        });
    });
    box = {};
    GridSpan{{0, 0}, patch_counts() - 1}.each([&](glm::ivec2 patch) { box.add(box_of(patch)); });
}

GridSpan Land::patches_with(const GridSpan& samples) const {
    return {max(samples.first - 1, 0) / patch_cells, min(max(samples.last, 0) / patch_cells, patch_counts() - 1)};
}

WorldBox Land::box_of(glm::ivec2 patch) const {
    const glm::dvec2 low = point_of(samples_of(patch).first);
    const glm::dvec2 high = point_of(samples_of(patch).last);
    const glm::dvec2 heights = glm::dvec2(patch_heights_[patch_index(patch)]) + corner.y;
    return {{low.x, heights.x, low.y}, {high.x, heights.y, high.y}};
}

WorldBox Land::box_over(glm::dvec2 low, glm::dvec2 high) const {
    low = max(low, point_of({0, 0}));
    high = min(high, point_of(last()));
    if (any(greaterThanEqual(low, high))) return {};
    const GridSpan samples{floor((low - point_of({0, 0})) / spacing),
                           min(glm::ivec2(ceil((high - point_of({0, 0})) / spacing)), last())};
    WorldBox over;
    if (all(lessThanEqual(samples.last - samples.first, glm::ivec2(patch_cells)))) {
        samples.each([&](glm::ivec2 sample) { over.add({0, corner.y + height(sample), 0}); });
    } else {
        patches_with(samples).each([&](glm::ivec2 patch) { over.add(box_of(patch)); });
    }
    return {{low.x, over.min.y, low.y}, {high.x, over.max.y, high.y}};
}

std::optional<Surface> Land::surface_at(glm::dvec2 point) const {
    constexpr double rounding = 1e-9;
    const glm::dvec2 place = (point - point_of({0, 0})) / spacing;
    if (!all(greaterThanEqual(place, glm::dvec2(-rounding))) ||
        !all(lessThanEqual(place, glm::dvec2(last()) + rounding)))
        return std::nullopt;
    const glm::ivec2 cell = min(glm::ivec2(place), last() - 1);
    if (has_hole(cell)) return std::nullopt;
    const glm::dvec2 within = place - glm::dvec2(cell);
    const bool across_first = within.x > within.y;
    const double start = height(cell);
    const double turn = height(cell + (across_first ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
    const double end = height(cell + 1);
    const glm::dvec2 rise = across_first ? glm::dvec2(turn - start, end - turn) : glm::dvec2(end - turn, turn - start);
    return Surface{corner.y + start + dot(rise, within), rise / spacing};
}

/// It walks the cells under the segment in order, in a space where each is a unit wide.
std::optional<TriangleHit> Land::cast(Segment segment) const {
    const std::optional<double> entry = segment.entry({box.min - 1e-6, box.max + 1e-6});
    if (!entry) return std::nullopt;
    const glm::dvec3 scale(spacing.x, 1, spacing.y);
    segment.origin = (segment.origin - corner) / scale;
    segment.direction /= scale;
    const glm::dvec2 origin(segment.origin.x, segment.origin.z);
    const glm::dvec2 direction(segment.direction.x, segment.direction.z);
    constexpr std::array<std::uint32_t, 6> indices{0, 2, 3, 0, 3, 1};

    std::optional<TriangleHit> hit;
    glm::ivec2 cell = clamp(floor(origin + direction * *entry), glm::dvec2(0), glm::dvec2(last() - 1));
    while (all(greaterThanEqual(cell, glm::ivec2(0))) && all(lessThan(cell, last()))) {
        std::array<Vec3, 4> corners;
        for (int index = 0; index < 4; ++index) {
            const glm::ivec2 sample = cell + glm::ivec2(index % 2, index / 2);
            corners.at(index) = {static_cast<float>(sample.x), height(sample), static_cast<float>(sample.y)};
        }
        for (std::uint32_t half = 0; half < 2 && !has_hole(cell); ++half)
            Triangles{corners, indices}.test(half, false, segment, hit);
        glm::dvec2 exits(std::numeric_limits<double>::infinity());
        for (int axis = 0; axis < 2; ++axis) {
            if (direction[axis] != 0)
                exits[axis] = (cell[axis] + (direction[axis] > 0 ? 1 : 0) - origin[axis]) / direction[axis];
        }
        const int axis = exits.x <= exits.y ? 0 : 1;
        if (hit || exits[axis] >= segment.end) break;
        cell[axis] += direction[axis] > 0 ? 1 : -1;
    }
    if (hit) hit->normal /= scale;
    return hit;
}

float mask_at(const SharedImage& mask, glm::dvec2 share) {
    if (!mask) return 1;
    const glm::ivec2 size(mask->size.width, mask->size.height);
    const glm::dvec2 place = clamp(share * glm::dvec2(size) - 0.5, glm::dvec2(0), glm::dvec2(size - 1));
    const glm::ivec2 low = place;
    const glm::ivec2 high = min(low + 1, size - 1);
    const glm::vec2 within = place - glm::dvec2(low);
    const auto red = [&](int x, int y) -> float { return mask->bytes[(static_cast<std::size_t>(y) * size.x + x) * 4]; };
    const auto row = [&](int y) { return glm::mix(red(low.x, y), red(high.x, y), within.x); };
    return glm::mix(row(low.y), row(high.y), within.y) / 255;
}

}  // namespace highvane::scene
