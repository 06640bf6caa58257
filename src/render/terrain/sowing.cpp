#include "render/terrain/sowing.h"

#include <numbers>

namespace highvane::render {
namespace {

/// The top level has this many, and the others three quarters of it. So a plot's copies of a mesh fit in one group.
constexpr int seeds_a_plot = 256;

/// SplitMix64. The standard distributions differ between platforms.
class Luck {
public:
    void stir(std::uint64_t value) {
        state_ ^= value;
        state_ = bits();
    }
    /// From 0 to below 1.
    float next() { return static_cast<float>(bits() >> 40U) * 0x1p-24F; }

private:
    std::uint64_t bits() {
        std::uint64_t value = state_ += 0x9E3779B97F4A7C15U;
        value = (value ^ value >> 30U) * 0xBF58476D1CE4E5B9U;
        value = (value ^ value >> 27U) * 0x94D049BB133111EBU;
        return value ^ value >> 31U;
    }

    std::uint64_t state_ = 0;
};

bool within(const std::optional<Interval>& interval, double value) {
    return !interval || (value >= interval->low && value <= interval->high);
}

}  // namespace

double plot_side(const Scatter& scatter, const Space& space, int level) {
    return std::sqrt(seeds_a_plot / double{scatter.density}) * space.units_per_metre * (1 << level);
}

std::vector<Plant> sow(const Scatter& scatter, const scene::Land& land, const Space& space, const PlotPlace& place) {
    Luck luck;
    for (const std::int64_t value : {std::int64_t{scatter.seed}, std::int64_t{place.level}, place.cell.x, place.cell.y})
        luck.stir(static_cast<std::uint64_t>(value));
    const double side = plot_side(scatter, space, place.level);
    const bool top = place.level == top_plot_level;
    const float most_rank = 4 * least_rank(place.level);
    const GroundRule& rule = scatter.where;

    std::vector<Plant> plants;
    for (int count = top ? seeds_a_plot : seeds_a_plot / 4 * 3; count > 0; --count) {
        // Braces fix the order, and a seed that fails takes as many numbers as one that grows.
        const std::array<float, 8> rolls{luck.next(), luck.next(), luck.next(), luck.next(),
                                         luck.next(), luck.next(), luck.next(), luck.next()};
        const auto [x, z, chance, turn, size, rank, shade, stamina] = rolls;
        const glm::dvec2 point = (glm::dvec2(place.cell) + glm::dvec2(x, z)) * side;
        const glm::dvec2 share = (point - land.point_of({0, 0})) / glm::dvec2(to_glm(land.terrain.size));
        const std::optional<scene::Surface> surface = land.surface_at(point);
        if (!surface || !within(rule.height, surface->height) || chance >= scene::mask_at(rule.mask, share) ||
            (rule.slope && !within(rule.slope, glm::degrees(std::atan(length(surface->gradient))))))
            continue;
        plants.push_back(
            {{point.x, surface->height, point.y},
             turn * 2 * std::numbers::pi_v<float>,
             glm::mix(scatter.scale.low, scatter.scale.high, size),
             std::max(glm::mix(top ? 0 : least_rank(place.level), most_rank, rank), least_rank(place.level)),
             shade,
             stamina});
    }
    return plants;
}

}  // namespace highvane::render
