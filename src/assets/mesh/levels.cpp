// Simplifies a chunk step by step, gives each result its error, and keeps those that save the most.
#include "assets/mesh/levels.h"

#include "assets/mesh/likeness.h"
#include "assets/mesh/prepare.h"
#include "assets/mesh/simplifier.h"
#include "assets/mesh/thinning.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

constexpr std::size_t fewest_triangles = 12;
/// The first step is for a chunk 1,024 pixels across, and the last for one of 4.
constexpr float finest_pixel_share = 1.0F / 1024;
constexpr float pixel_step = 1.41421356F;
constexpr int step_count = 17;
/// A level with more of the previous one's triangles is not worth its memory.
constexpr float most_triangles_kept = 0.9F;

/// The bias that is allowed at any size, and how much more when the chunk is only 16 pixels across.
constexpr float free_bias = 0.06F;
constexpr float bias_at_16_pixels = 0.1F;
constexpr float most_bias = 0.5F;

/// Brings coordinates near 1, and back again without rounding, so that border vertices keep their bits.
class Scaling {
public:
    explicit Scaling(const Box& box) {
        for (int axis = 0; axis < 3; ++axis) {
            // The difference of two numbers within a factor of two of each other is exact.
            const bool far_out = box.max[axis] / 2 <= box.min[axis] || box.min[axis] / 2 >= box.max[axis];
            origin_[axis] = far_out ? box.min[axis] : 0;
        }
        unit_ = std::exp2(std::ilogb(glm::distance(glm::dvec3(box.min), glm::dvec3(box.max))));
    }

    [[nodiscard]] glm::vec3 apply(const glm::dvec3& position) const { return (position - origin_) / unit_; }
    [[nodiscard]] glm::vec3 undo(const glm::dvec3& position) const { return (position * unit_) + origin_; }
    [[nodiscard]] float undo(float length) const { return static_cast<float>(length * unit_); }

    [[nodiscard]] double unit() const { return unit_; }

    /// How far `undo` may round a new position, before it is undone.
    [[nodiscard]] float grain() const {
        return static_cast<float>(glm::length(origin_) / unit_) * std::numeric_limits<float>::epsilon();
    }

private:
    glm::dvec3 origin_{};
    double unit_ = 1;
};

/// Of two chains, keeps the levels that no finer one nearly matches.
void add_chain(std::vector<Level>& levels, std::vector<Level> more) {
    if (more.empty()) return;
    std::ranges::move(levels, std::back_inserter(more));
    std::ranges::stable_sort(more, {},
                             [](const Level& level) { return std::pair(level.error, level.geometry.indices.size()); });
    levels.clear();
    for (Level& level : more) {
        const auto count = [](const Level& each) { return static_cast<float>(each.geometry.indices.size()); };
        if (levels.empty() || count(level) <= count(levels.back()) * most_triangles_kept)
            levels.push_back(std::move(level));
    }
}

/// While there are too many, drops the level whose loss adds the fewest triangles to a wide, flat world.
void keep_best(std::vector<Level>& levels, std::size_t full_count, float size) {
    while (levels.size() >= max_lods) {
        std::size_t worst = 0;
        float least = std::numeric_limits<float>::max();
        for (std::size_t index = 0; index < levels.size(); ++index) {
            const std::size_t finer = index == 0 ? full_count : levels[index - 1].geometry.indices.size();
            const float until = index + 1 < levels.size() ? levels[index + 1].error : size / 3;
            const float saving = static_cast<float>(finer - levels[index].geometry.indices.size()) *
                                 (std::sqrt(until) - std::sqrt(levels[index].error));
            if (saving >= least) continue;
            least = saving;
            worst = index;
        }
        levels.erase(levels.begin() + static_cast<std::ptrdiff_t>(worst));
    }
}

}  // namespace

std::vector<Level> build_levels(const Geometry& full, const std::vector<bool>& locked, const Motions& motions) {
    if (full.indices.size() <= 3 * fewest_triangles) return {};
    const Box box = bounds_of(full);
    // Only a pose gives it a size.
    if (box.min == box.max) return {};
    const Scaling scaling(box);
    Geometry scaled = full;
    for (Vertex& vertex : scaled.vertices) vertex.position = scaling.apply(vertex.position);
    Surface surface;
    const Survey survey = survey_chunk(scaled, locked, Drift(motions, scaled, scaling.unit()), surface);
    Likeness likeness(surface);
    Simplifier simplifier(surface, survey);

    std::vector<Level> levels;
    auto last_count = static_cast<float>(surface.face_count);
    std::array<float, step_count> pixels{survey.size * finest_pixel_share};
    for (std::size_t step = 1; step < pixels.size(); ++step) pixels.at(step) = pixels.at(step - 1) * pixel_step;
    for (const float pixel : pixels) {
        if (surface.face_count <= fewest_triangles) break;
        simplifier.coarsen(pixel);
        if (surface.face_count == 0) break;
        if (static_cast<float>(surface.face_count) > last_count * most_triangles_kept) continue;
        last_count = static_cast<float>(surface.face_count);
        const float bias = likeness.bias();
        if (bias > most_bias) break;
        const float error =
            std::max(pixel, (bias - free_bias) / bias_at_16_pixels * survey.size / 16) + scaling.grain();
        while (!levels.empty() && levels.back().error >= error) levels.pop_back();
        levels.push_back({.geometry = to_geometry(surface), .error = error});
    }
    if (!motions.any()) {
        std::vector<Level> thinned = thin_cards(scaled, locked, pixels);
        for (Level& level : thinned) level.error += scaling.grain();
        add_chain(levels, std::move(thinned));
    }
    keep_best(levels, full.indices.size(), survey.size);
    for (Level& level : levels) {
        level.error = scaling.undo(level.error);
        for (Vertex& vertex : level.geometry.vertices) vertex.position = scaling.undo(vertex.position);
    }
    return levels;
}

}  // namespace highvane::assets::preparation
