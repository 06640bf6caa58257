// Posing is linear in the deltas, and in each joint's weight and weighted position. So the difference between two spots
// in these, times how far a joint can turn, bounds how far they part.
#include "assets/mesh/drift.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

/// How far a right angle carries the end of a lever of length 1.
constexpr float swing = 1.41421356F;

}  // namespace

Drift::Drift(const Motions& motions, const Geometry& geometry, double unit) : motions_(&motions), unit_(unit) {
    if (!any()) return;
    struct Sums {
        double area = 0;
        glm::dvec3 positions{};
        double squares = 0;
    };
    std::map<std::uint32_t, Sums> joints;
    for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
        const Vertex& vertex = geometry.at_corner(corner);
        const glm::dvec3 position = vertex.position;
        const double area = glm::length(area_normal(geometry.triangle(corner / 3))) + 1e-20;
        for (const auto& [joint, weight] : motions.influences(vertex.motion)) {
            Sums& sums = joints[joint];
            sums.area += area * weight;
            sums.positions += area * weight * position;
            sums.squares += area * weight * glm::dot(position, position);
        }
    }
    for (const auto& [joint, sums] : joints) {
        const double area = std::max(sums.area, std::numeric_limits<double>::min());
        const glm::dvec3 center = sums.positions / area;
        const double variance = std::max(0.0, (sums.squares / area) - glm::dot(center, center));
        regions_[joint] = {.center = center, .radius = static_cast<float>(std::sqrt(variance))};
    }
}

float Drift::between(const Spot& first, const Spot& second) const {
    const bool as_one = first.motions == second.motions && std::ranges::count(first.motions, first.motions[0]) == 3;
    return as_one ? 0 : by_joints(first, second) + by_targets(first, second);
}

void Drift::add_pulls(const Spot& spot, float sign) const {
    const glm::vec3 position = spot.position();
    for (int corner = 0; corner < 3; ++corner) {
        for (const auto& [joint, weight] : motions_->influences(spot.motions[corner])) {
            const float share = sign * spot.weights[corner] * weight;
            if (share == 0) break;
            auto pull = std::ranges::find(pulls_, joint, &Pull::joint);
            if (pull == pulls_.end()) pull = pulls_.insert(pull, {.joint = joint});
            pull->weight += share;
            pull->moment += share * (spot.corners[corner] - position);
        }
    }
}

float Drift::by_joints(const Spot& first, const Spot& second) const {
    pulls_.clear();
    add_pulls(first, 1);
    add_pulls(second, -1);
    const glm::vec3 position = first.position();
    float sum = 0;
    for (const Pull& pull : pulls_) {
        const Region& region = regions_.at(pull.joint);
        const float lever = std::max(region.radius, glm::distance(position, region.center));
        sum += (std::abs(pull.weight) * lever) + glm::length(pull.moment);
    }
    // What one joint gains another loses, so the sum counts each difference twice.
    return swing * sum / 2;
}

float Drift::by_targets(const Spot& first, const Spot& second) const {
    double sum = 0;
    for (const MorphTarget& target : motions_->targets()) {
        if (target.positions.empty()) continue;
        const auto delta = [&](const Spot& spot) {
            const auto at = [&](int corner) { return glm::dvec3(to_glm(target.positions[spot.motions[corner]])); };
            return at(0) + glm::dmat2x3(at(1) - at(0), at(2) - at(0)) * glm::dvec2(spot.weights.y, spot.weights.z);
        };
        sum += glm::distance(delta(first), delta(second));
    }
    return static_cast<float>(std::min<double>(sum / unit_, std::numeric_limits<float>::max()));
}

}  // namespace highvane::assets::preparation
