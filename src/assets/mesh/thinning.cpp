// Gathers cards into tufts, each shown by one of its cards, grown so that the whole covers as much as before.
#include "assets/mesh/thinning.h"

#include "assets/mesh/disjoint_sets.h"
#include "assets/mesh/source.h"
#include "assets/mesh/triangle.h"
#include "assets/mesh/views.h"

#include <utility>

namespace highvane::assets::preparation {
namespace {

constexpr std::size_t fewest_cards = 32;
constexpr std::size_t most_triangles_a_card = 32;
constexpr std::size_t neighbours_tried = 6;
/// How far a card may end from the tuft that shows it, in pixels. The rest of 2 is for what lies between samples.
constexpr float farthest_leaf = 1.8F;
/// Cards merge only if they face, and are coloured, about alike, and show about the same part of their texture.
constexpr float least_facing = 0.5F;
constexpr float most_paint_gap = 0.25F;
/// The texture is unknown. Leaves cover about this much of a card, which says how much overlapping cards hide.
constexpr float usual_opacity = 0.5F;

struct Card {
    std::vector<std::uint32_t> triangles;
    float area = 0;
    glm::vec3 center{};
    glm::vec3 facing{};
    glm::vec4 color{};
    glm::vec2 uv{};
    bool locked = false;
};

struct Tuft {
    std::vector<const Card*> cards;  ///< The first shows them all.
    float area = 0;
    glm::vec3 center{};

    /// With a `growth` of 1, the card takes on the area of all.
    [[nodiscard]] float scale(float growth) const { return std::pow(area / cards.front()->area, growth / 2); }
    [[nodiscard]] glm::vec3 place(const glm::vec3& point, float by) const {
        return cards.size() == 1 ? point : center + (point - cards.front()->center) * by;
    }
};

std::vector<Card> pieces_of(const Geometry& full, const std::vector<bool>& locked) {
    std::vector<Vec3> positions(full.vertices.size());
    std::ranges::transform(full.vertices, positions.begin(), [](const Vertex& it) { return from_glm(it.position); });
    const Points points = find_points(positions);
    const auto point = [&](std::size_t corner) { return points.of_vertex[full.indices[corner]]; };
    DisjointSets sets(points.count);
    for (std::uint32_t corner = 0; corner < full.indices.size(); ++corner)
        sets.join(point(corner), point(next_corner(corner)));
    const Numbering numbers = sets.number();

    std::vector<Card> pieces(numbers.count);
    for (std::size_t corner = 0; corner < full.indices.size(); ++corner) {
        Card& piece = pieces[numbers.of_member[point(corner)]];
        if (corner % 3 == 0) piece.triangles.push_back(static_cast<std::uint32_t>(corner / 3));
        const glm::vec3 facing = area_normal(full.triangle(corner / 3)) / 6.0F;
        const float area = glm::length(facing);
        const Vertex& vertex = full.at_corner(corner);
        piece.area += area;
        piece.facing += facing;
        piece.center += vertex.position * area;
        piece.color += vertex.color * area;
        piece.uv += glm::vec2(vertex.uvs) * area;
        piece.locked = piece.locked || locked[full.indices[corner]];
    }
    for (Card& piece : pieces) {
        const float share = 1 / std::max(piece.area, 1e-30F);
        piece.facing *= share;
        piece.center *= share;
        piece.color *= share;
        piece.uv *= share;
    }
    return pieces;
}

bool is_card(const Card& piece) {
    return !piece.locked && piece.triangles.size() <= most_triangles_a_card && glm::length(piece.facing) > 0.5F;
}

bool look_alike(const Card& a, const Card& b) {
    return glm::dot(glm::normalize(a.facing), glm::normalize(b.facing)) >= least_facing &&
           glm::distance(a.color, b.color) <= most_paint_gap && glm::distance(a.uv, b.uv) <= most_paint_gap;
}

/// The farthest that a corner or the middle of an edge of `from` is from `to`, held between two limits.
float gap_from(std::span<const Triangle> from, std::span<const Triangle> to, float least, float most) {
    float farthest = least * least;
    for (const Triangle& triangle : from) {
        for (std::uint32_t sample = 0; sample < 6; ++sample) {
            const Corners& corners = triangle.corners();
            const glm::vec3 point = (corners[sample / 2] + corners[(sample + 1) / 2 % 3]) / 2.0F;
            float nearest = std::numeric_limits<float>::max();
            for (auto other = to.begin(); other != to.end() && nearest > farthest; ++other)
                nearest = std::min(nearest, other->nearest(point).distance_squared);
            farthest = std::max(farthest, nearest);
            if (farthest >= most * most) return most;
        }
    }
    return std::sqrt(farthest);
}

class Thinner {
public:
    Thinner(const Geometry& full, std::span<const Card> pieces) : full_(&full), box_(bounds_of(full)) {
        float area = 0;
        for (const Card& piece : pieces) {
            tufts_.push_back({{&piece}, piece.area, piece.center});
            area += piece.area;
        }
        cell_ = std::max(2 * glm::length(box_.extent()) / (side / 2.0F), std::sqrt(area / most_cells_covered));
        coverage_ = coverage(0);
    }

    /// Merges pairs for as long as no leaf moves further than `reach`.
    void merge_within(float reach) {
        for (std::size_t before = 0; std::exchange(before, tufts_.size()) != tufts_.size();) {
            std::ranges::stable_sort(tufts_, {}, [](const Tuft& tuft) { return tuft.center.x; });
            std::vector<bool> merged(tufts_.size());
            for (std::size_t index = 0; index < tufts_.size(); ++index) merge_one(index, reach, merged);
            std::erase_if(tufts_, [](const Tuft& tuft) { return tuft.cards.empty(); });
        }
    }

    [[nodiscard]] std::size_t count() const { return tufts_.size(); }

    [[nodiscard]] Level level(float pixel) const {
        float growth = 0.5F;
        for (const float step : {0.25F, 0.125F, 0.0625F, 0.03125F, 0.015625F})
            growth += coverage(growth) < coverage_ ? step : -step;

        std::vector<Vertex> corners;
        float reach = pixel * farthest_leaf;
        for (const Tuft& tuft : tufts_) {
            if (tuft.cards.size() > 1) reach = gap(tuft, growth, reach, std::numeric_limits<float>::infinity());
            const float scale = tuft.scale(growth);
            for (const std::size_t triangle : tuft.cards.front()->triangles) {
                for (std::size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                    Vertex& vertex = corners.emplace_back(full_->at_corner(corner));
                    vertex.position = tuft.place(vertex.position, scale);
                }
            }
        }
        return {weld(corners), reach / farthest_leaf};
    }

private:
    static constexpr int side = 64;
    static constexpr float most_cells_covered = 2000;
    /// What `level` usually finds.
    static constexpr float likely_growth = 0.6F;

    void merge_one(std::size_t index, float reach, std::vector<bool>& merged) {
        Tuft& own = tufts_[index];
        if (merged[index] || !is_card(*own.cards.front())) return;
        std::vector<std::pair<float, std::size_t>> neighbours;
        for (std::size_t other = index + 1; other < tufts_.size(); ++other) {
            if (merged[other]) continue;
            const Tuft& next = tufts_[other];
            if (next.center.x - own.center.x > 4 * reach) break;
            const float distance = glm::distance(next.center, own.center);
            if (distance <= 4 * reach && is_card(*next.cards.front()) &&
                look_alike(*own.cards.front(), *next.cards.front()))
                neighbours.emplace_back(distance, other);
        }
        std::ranges::sort(neighbours);
        neighbours.resize(std::min(neighbours.size(), neighbours_tried));
        for (const auto& [distance, other] : neighbours) {
            const auto [lesser, greater] =
                std::minmax(tufts_[other], own, [](auto& a, auto& b) { return a.area < b.area; });
            Tuft both{greater.cards, greater.area + lesser.area};
            both.center = glm::mix(greater.center, lesser.center, lesser.area / both.area);
            both.cards.insert(both.cards.end(), lesser.cards.begin(), lesser.cards.end());
            if (gap(both, likely_growth, 0.999F * reach, reach) >= reach) continue;
            own = std::move(both);
            tufts_[other].cards.clear();
            merged[other] = true;
            return;
        }
    }

    [[nodiscard]] Corners placed(const Tuft& tuft, std::uint32_t triangle, float scale) const {
        Corners corners = full_->triangle(triangle);
        for (glm::vec3& corner : corners) corner = tuft.place(corner, scale);
        return corners;
    }

    /// Between a tuft as it is shown and its cards, either way. Narrow limits make it quick.
    [[nodiscard]] float gap(const Tuft& tuft, float growth, float least, float most) const {
        std::vector<Triangle> shown;
        std::vector<Triangle> source;
        for (const Card* card : tuft.cards) {
            for (const std::uint32_t triangle : card->triangles) {
                source.emplace_back(full_->triangle(triangle));
                if (card == tuft.cards.front()) shown.emplace_back(placed(tuft, triangle, tuft.scale(growth)));
            }
        }
        return gap_from(shown, source, gap_from(source, shown, least, most), most);
    }

    /// Summed over the views, in cells. Each cell counts the layers over it, from points strewn on the cards.
    [[nodiscard]] float coverage(float growth) const {
        std::vector<std::pair<glm::vec3, glm::vec3>> strewn;  // Where, and the area that each stands for, in cells.
        for (const Tuft& tuft : tufts_) {
            const float scale = tuft.scale(growth);
            for (const std::uint32_t triangle : tuft.cards.front()->triangles) {
                const Corners corners = placed(tuft, triangle, scale);
                const glm::vec3 area = area_normal(corners) / (2 * cell_ * cell_);
                const int count = 1 + static_cast<int>(6 * glm::length(area));
                for (int point = 0; point < count; ++point) {
                    glm::vec2 weights =
                        glm::fract(static_cast<float>(strewn.size() % 1024) * glm::vec2(0.7548777F, 0.5698403F));
                    if (weights.x + weights.y > 1) weights = 1.0F - weights;
                    const glm::vec3 position = blend({0, weights}, corners[0], corners[1], corners[2]);
                    strewn.emplace_back((position - box_.center()) / cell_, area / static_cast<float>(count));
                }
            }
        }
        float covered = 0;
        for (const glm::vec3& axis : view_axes) {
            const glm::vec3 across = tangent_across(axis, {1, 1, 1});
            const glm::mat2x3 plane(across, glm::cross(axis, across));
            std::vector<float> layers(std::size_t{side} * side);
            for (const auto& [position, area] : strewn) {
                const glm::ivec2 cell = glm::clamp(position * plane + side / 2.0F, 0.0F, side - 1.0F);
                layers[cell.y * side + cell.x] += std::abs(glm::dot(area, axis));
            }
            for (const float count : layers) covered += count > 0 ? 1 - std::pow(1 - usual_opacity, count) : 0;
        }
        return covered;
    }

    const Geometry* full_;
    Box box_;
    std::vector<Tuft> tufts_;
    float cell_ = 0;
    float coverage_ = 0;
};

}  // namespace

std::vector<Level> thin_cards(const Geometry& full, const std::vector<bool>& locked, std::span<const float> pixels) {
    if (full.indices.size() < 3 * fewest_cards) return {};
    std::vector<Card> pieces = pieces_of(full, locked);
    std::erase_if(pieces, [](const Card& piece) { return !(piece.area > 0); });
    std::size_t cards = 0;
    std::size_t corners = 0;
    for (const Card& piece : pieces) {
        cards += is_card(piece) ? 1 : 0;
        corners += is_card(piece) ? 3 * piece.triangles.size() : 0;
    }
    if (cards < fewest_cards || 2 * corners < full.indices.size()) return {};

    Thinner thinner(full, pieces);
    std::vector<Level> levels;
    std::size_t last_count = thinner.count();
    for (const float pixel : pixels) {
        thinner.merge_within(pixel * farthest_leaf);
        if (10 * thinner.count() > 9 * last_count) continue;
        last_count = thinner.count();
        levels.push_back(thinner.level(pixel));
    }
    return levels;
}

}  // namespace highvane::assets::preparation
