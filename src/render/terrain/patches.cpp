#include "render/terrain/patches.h"

#include <algorithm>

namespace highvane::render {
namespace {

/// Distant pixels read mip levels, which mix in what lies this many samples around.
constexpr int blur_samples = 6;

scene::GridSpan blurred_span(const scene::Land& land, glm::ivec2 patch) {
    const scene::GridSpan samples = land.samples_of(patch);
    return {max(samples.first - blur_samples, 0), min(samples.last + blur_samples, land.last())};
}

/// In degrees, for any mix of the slopes there.
vec2 slope_range(const scene::Land& land, glm::ivec2 patch) {
    constexpr float rounding = 1;
    vec2 low(std::numeric_limits<float>::max());
    vec2 high(std::numeric_limits<float>::lowest());
    float steepest = 0;
    blurred_span(land, patch).each([&](glm::ivec2 sample) {
        const vec2 gradient = gradient_at(land, sample, [](glm::ivec2) { return std::optional<float>(); });
        low = min(low, gradient);
        high = max(high, gradient);
        steepest = max(steepest, dot(gradient, gradient));
    });
    const vec2 rises(length(clamp(vec2(0), low, high)), std::sqrt(steepest));
    return degrees(atan(rises)) + vec2(-rounding, rounding);
}

vec2 mask_range(const Image& mask, const scene::Land& land, glm::ivec2 patch) {
    const scene::GridSpan samples = blurred_span(land, patch);
    const glm::ivec2 size(mask.size.width, mask.size.height);
    const auto texel = [&](glm::ivec2 sample) {
        return glm::ivec2(glm::dvec2(sample) / glm::dvec2(land.last()) * glm::dvec2(size));
    };
    vec2 range(255, 0);
    scene::GridSpan{max(texel(samples.first) - 1, 0), min(texel(samples.last) + 1, size - 1)}.each([&](glm::ivec2 at) {
        const float red = mask.bytes[(static_cast<std::size_t>(at.y) * size.x + at.x) * 4];
        range = {min(range.x, red), max(range.y, red)};
    });
    return range / 255.0F;
}

/// The least and the most that a rule gives for a range of values.
vec2 rule_range(vec2 edges, float sharpness, vec2 values) {
    const vec2 inside(min(values.x - edges.x, edges.y - values.y), min(values.y - edges.x, edges.y - values.x));
    return clamp(inside * sharpness + 0.5F, 0.0F, 1.0F);
}

}  // namespace

Mesh patch_grid() {
    Mesh mesh{.dynamic = true};
    for (int step = 1; step <= cells_a_patch; step *= 2) {
        const int side = cells_a_patch / step + 1;
        const auto first = static_cast<int>(mesh.positions.size());
        scene::GridSpan{{0, 0}, {side - 1, side - 1}}.each([&](glm::ivec2 at) {
            mesh.positions.push_back({static_cast<float>(at.x * step), 0, static_cast<float>(at.y * step)});
        });
        // In narrow strips, so that a row's vertices are still in the cache when the next needs them.
        constexpr int strip = 8;
        for (int left = 0; left < side - 1; left += strip) {
            scene::GridSpan{{left, 0}, {std::min(left + strip, side - 1) - 1, side - 2}}.each([&](glm::ivec2 at) {
                for (const int corner : {0, side, side + 1, 0, side + 1, 1})
                    mesh.indices.push_back(first + at.y * side + at.x + corner);
            });
        }
    }
    return mesh;
}

uvec2 grid_range(uint level) {
    const uint cells = static_cast<uint>(cells_a_patch) >> level;
    return {level == 0 ? 0 : grid_range(level - 1).x + grid_range(level - 1).y, 6 * cells * cells};
}

LevelErrors level_errors(const scene::Land& land, glm::ivec2 patch) {
    LevelErrors errors{};
    for (uint level = 1; level < patch_levels; ++level) {
        float& error = errors.at(level);
        land.samples_of(patch).each([&](glm::ivec2 sample) {
            const auto [corners, weights] = cell_mix(sample, 1 << level, land.last());
            const vec3 heights(land.height(corners[0]), land.height(corners[1]), land.height(corners[2]));
            error = max(error, abs(dot(heights - land.height(sample), weights)));
        });
    }
    return errors;
}

LayerRow rules_of(const TerrainLayer& layer, const scene::Land& land) {
    constexpr float open = 1e15F;
    constexpr float least_blend = 1e-3F;
    LayerRow row{.edges = {-open, open, -open, open},
                 .sharpness = 1.0F / max(vec2(layer.slope_blend, layer.height_blend), least_blend)};
    // An interval that reaches the end of what can be has no edge there.
    if (const auto& slope = layer.where.slope) {
        if (slope->low > 0) row.edges.x = slope->low;
        if (slope->high < 90) row.edges.y = slope->high;
    }
    if (const auto& height = layer.where.height) {
        row.edges.z = static_cast<float>(height->low - land.corner.y);
        row.edges.w = static_cast<float>(height->high - land.corner.y);
    }
    return row;
}

uint layers_on(const scene::Land& land, glm::ivec2 patch) {
    const std::vector<TerrainLayer>& layers = land.terrain.layers;
    const WorldBox box = land.box_of(patch);
    const vec2 heights(box.min.y - land.corner.y, box.max.y - land.corner.y);
    std::optional<vec2> slopes;
    uint present = 0;
    for (std::size_t index = layers.size(); index-- > 1;) {
        const GroundRule& where = layers[index].where;
        const LayerRow row = rules_of(layers[index], land);
        vec2 weight = rule_range({row.edges.z, row.edges.w}, row.sharpness.y, heights);
        if (where.mask && weight.y > 0) weight *= mask_range(*where.mask, land, patch);
        if (where.slope && weight.y > 0) {
            if (!slopes) slopes = slope_range(land, patch);
            weight *= rule_range({row.edges.x, row.edges.y}, row.sharpness.x, *slopes);
        }
        if (weight.y > 0) present |= 1U << index;
        if (weight.x >= 1) return present;
    }
    return present | 1U;
}

}  // namespace highvane::render
