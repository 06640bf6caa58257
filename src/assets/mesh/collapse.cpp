// Moves both ends of an edge to one point, and carries the attributes and the samples along.
#include "assets/mesh/collapse.h"

#include "assets/mesh/views.h"

#include <algorithm>
#include <optional>

namespace highvane::assets::preparation {
namespace {

/// How far a face may turn in one collapse, and in all of them together.
constexpr float least_turn_cosine = 0.3F;
constexpr float least_total_turn_cosine = 0.1F;
/// Gaps that the eye misses: about two steps of an 8-bit sRGB picture, and three degrees of a normal.
constexpr float unseen_color = 0.001F;
constexpr float unseen_color_share = 0.02F;
constexpr float unseen_normal = 0.05F;
/// How far from the old faces one collapse may put the new point and the middles of its edges, as a share of the limit.
constexpr float most_growth = 0.5F;

Basis mix(const glm::vec3& weights, const Basis& first, const Basis& second, const Basis& third) {
    const glm::vec3 normal = blend(weights, first.normal, second.normal, third.normal);
    const float length = glm::length(normal);
    if (length < 1e-3F) return first;
    const glm::vec3 tangent = blend(weights, first.tangent, second.tangent, third.tangent);
    const Basis& nearest =
        weights.x >= std::max(weights.y, weights.z) ? first : (weights.y >= weights.z ? second : third);
    return {.normal = normal / length, .tangent = {tangent, first.tangent.w}, .turn = nearest.turn};
}

Paint mix(const glm::vec3& weights, const Paint& first, const Paint& second, const Paint& third) {
    return blend(weights, first, second, third);
}

/// How far along each of two edges they come nearest, if that is between the ends of both.
std::optional<glm::vec2> crossing(const glm::vec3& first, const glm::vec3& second, const glm::vec3& between_starts) {
    const glm::dvec3 across = glm::cross(glm::dvec3(first), glm::dvec3(second));
    const double size = glm::dot(across, across);
    const glm::dvec3 offset = glm::cross(across, glm::dvec3(between_starts));
    const glm::dvec2 along(glm::dot(offset, glm::dvec3(second)), glm::dot(offset, glm::dvec3(first)));
    if (std::min(along.x, along.y) <= 0 || std::max(along.x, along.y) >= size) return {};
    return along / size;
}

/// A sum of area vectors that changes by `cross(p, edges) + constant` when their corners move to p.
struct AreaChange {
    glm::vec3 edges{};
    glm::vec3 constant{};
};

}  // namespace

Collapser::Collapser(Surface& surface, const Survey& survey, float limit)
    : surface_(surface), survey_(survey), limit_(limit) {}

bool Collapser::select(Edge edge) {
    edge_ = edge;
    fan_.clear();
    remaining_ = 0;
    for (const std::uint32_t end : {edge.kept, edge.gone}) {
        surface_.around(end, [&](std::uint32_t index, std::uint32_t place) {
            Face& face = surface_.faces[index];
            const auto other = std::ranges::find(face.points, end == edge.kept ? edge.gone : edge.kept);
            const bool vanishes = other != face.points.end();
            if (vanishes && end == edge.gone) return;
            fan_.push_back({.face = &face,
                            .index = index,
                            .place = place,
                            .other_place = vanishes ? static_cast<std::uint32_t>(other - face.points.begin()) : none,
                            .before = Triangle(surface_.corners(face))});
            if (!vanishes) std::swap(fan_.back(), fan_[remaining_++]);
        });
    }
    return remaining_ > 0 && remaining_ < fan_.size() &&
           std::ranges::all_of(
               std::span(fan_).subspan(remaining_), [&](const FanFace& entry) { return keeps_border(entry); });
}

Quadric Collapser::volume_plane() const {
    glm::vec3 direction{};
    float offset = 0;
    float area = 0;
    for (const FanFace& entry : fan_) {
        direction += entry.before.normal() * entry.before.area();
        offset += glm::dot(entry.before.normal(), entry.before.corners()[0]) * entry.before.area();
        area += entry.before.area();
    }
    return area > 1e-18F ? Quadric::square(direction / area, -offset / area) : Quadric();
}

Quadric Collapser::shown_area_change() const {
    const auto swatch = [](const FanFace& entry) { return entry.face->swatch; };
    Quadric sum;
    for (auto first = fan_.begin(); first != fan_.end(); ++first) {
        if (std::ranges::find(fan_, swatch(*first), swatch) != first) continue;
        std::array<std::array<AreaChange, 2>, view_axes.size()> sides{};
        float area = 1e-30F;
        float shown = 0;
        for (const FanFace& entry : std::span(first, fan_.end())) {
            if (swatch(entry) != swatch(*first)) continue;
            area += entry.before.area();
            shown += entry.before.area() * entry.face->exposure;
            const Corners& corners = entry.before.corners();
            AreaChange change{.constant = entry.before.normal() * -entry.before.area()};
            if (entry.other_place == none) {
                change.edges = (corners[(entry.place + 1) % 3] - corners[(entry.place + 2) % 3]) / 2.0F;
                change.constant = glm::cross(change.edges, corners[entry.place]);
            }
            for (std::size_t axis = 0; axis < view_axes.size(); ++axis) {
                AreaChange& side = sides[axis][glm::dot(view_axes[axis], entry.before.normal()) > 0 ? 1 : 0];
                side.edges += change.edges;
                side.constant += change.constant;
            }
        }
        // One exposure for the whole swatch, so that trading area between its faces costs nothing.
        const double exposure = shown / area;
        for (std::size_t axis = 0; axis < view_axes.size(); ++axis) {
            for (const AreaChange& side : sides[axis]) {
                if (side.edges == glm::vec3(0) && side.constant == glm::vec3(0)) continue;
                sum.add(
                    Quadric::square(glm::cross(side.edges, view_axes[axis]), glm::dot(side.constant, view_axes[axis])),
                    exposure * exposure / view_count);
            }
        }
    }
    return sum;
}

bool Collapser::try_at(const glm::vec3& position) {
    position_ = position;
    if (!keeps_facing() || !stays_on_surface()) return false;
    if (survey_.drift.any() && !(choose_motion() && keeps_creases())) return false;
    merge(&Face::paints, surface_.paints, paints_);
    merge(&Face::bases, surface_.bases, bases_);
    if (!reassign_samples()) return false;
    apply();
    return true;
}

/// A vanishing face may have a border edge, which another face must then take over.
bool Collapser::keeps_border(const FanFace& vanishing) const {
    const std::uint32_t third = vanishing.face->points[3 - vanishing.place - vanishing.other_place];
    if (!surface_.points[third].locked) return true;
    return std::ranges::any_of(std::span(fan_).first(remaining_),
                               [&](const FanFace& entry) { return std::ranges::count(entry.face->points, third) > 0; });
}

bool Collapser::keeps_facing() {
    return std::ranges::all_of(remaining(), [&](FanFace& entry) {
        Corners corners = entry.before.corners();
        corners[entry.place] = position_;
        entry.after = Triangle(corners);
        return entry.after.area() > entry.before.area() * 1e-3F &&
               glm::dot(entry.after.normal(), entry.before.normal()) > least_turn_cosine &&
               glm::dot(entry.after.normal(), survey_.face_normals[entry.index]) > least_total_turn_cosine;
    });
}

/// The distance from `position` to the faces as they were, or any that is no more than `enough`.
float Collapser::gap_to_fan(const glm::vec3& position, const FanFace& likely, float enough) const {
    float least = likely.before.nearest(position).distance_squared;
    for (auto old = fan_.rbegin(); old != fan_.rend() && least > enough * enough; ++old) {
        least = std::min(least, old->before.nearest(position).distance_squared);
    }
    return std::sqrt(least);
}

/// Samples notice where surface is lost. This notices where it is added: spikes, and notches filled in.
bool Collapser::stays_on_surface() {
    float least = std::numeric_limits<float>::max();
    for (FanFace& entry : fan_) {
        entry.foot = entry.before.nearest(position_);
        least = std::min(least, entry.foot.distance_squared);
    }
    const float allowed = limit_ * most_growth;
    float growth = std::sqrt(least);
    if (growth > allowed) return false;
    const Point& kept = surface_.points[edge_.kept];
    const Point& gone = surface_.points[edge_.gone];
    const bool on_outline = kept.on_outline || gone.on_outline;
    for (const FanFace& entry : remaining()) {
        for (const std::uint32_t step : {1U, 2U}) {
            const Point& end = surface_.points[entry.face->points[(entry.place + step) % 3]];
            const bool along_outline = on_outline && end.on_outline;
            // An inner edge is also the first of the next face.
            if (step == 2 && !along_outline) continue;
            const float gap = gap_to_fan((end.position + position_) / 2.0F, entry, along_outline ? growth : allowed);
            if (gap > allowed) return false;
            if (along_outline) growth = std::max(growth, gap);
        }
    }
    outline_drift_ = on_outline ? std::max(kept.outline_drift, gone.outline_drift) + growth : 0;
    return outline_drift_ <= limit_;
}

/// The new point moves as one of the two ends does: the one that keeps it nearer to the old faces in a pose.
bool Collapser::choose_motion() {
    const FanFace& under =
        *std::ranges::min_element(fan_, {}, [](const FanFace& entry) { return entry.foot.distance_squared; });
    const Spot old{under.before.corners(), surface_.motions(*under.face), under.foot.weights};
    const auto drift_with = [&](std::uint32_t motion) {
        return survey_.drift.between(old, Spot::at(position_, motion));
    };
    const Point& kept = surface_.points[edge_.kept];
    motion_ = kept.motion;
    if (kept.locked) return true;
    const std::uint32_t other = surface_.points[edge_.gone].motion;
    const float kept_drift = drift_with(motion_);
    const float other_drift = drift_with(other);
    if (other_drift < kept_drift) motion_ = other;
    return std::sqrt(under.foot.distance_squared) + std::min(kept_drift, other_drift) <= limit_ * most_growth;
}

/// Whether the new edge to `end` passes over an edge of the old face, and leaves it there in a pose.
bool Collapser::cuts_crease(const Point& end, const FanFace& old) const {
    const Corners& corners = old.before.corners();
    const glm::vec3& start = corners[old.place];
    return std::ranges::any_of(std::array{1U, 2U}, [&](std::uint32_t step) {
        const std::uint32_t far = (old.place + step) % 3;
        const auto along = crossing(end.position - position_, corners[far] - start, start - position_);
        if (!along) return false;
        const Numbers motions = surface_.motions(*old.face);
        const Spot now{
            {position_, end.position, position_}, {motion_, end.motion, motion_}, {1 - along->x, along->x, 0}};
        const Spot was{{start, corners[far], start},
                       {motions[old.place], motions[far], motions[far]},
                       {1 - along->y, along->y, 0}};
        return glm::distance(now.position(), was.position()) <= limit_ && survey_.drift.between(was, now) > limit_;
    });
}

/// Faces that lie flat at rest can fold in a pose. Old and new then differ most where their edges cross, which is
/// between the samples.
bool Collapser::keeps_creases() {
    return std::ranges::none_of(remaining(), [&](const FanFace& entry) {
        const Point& end = surface_.points[entry.face->points[next_corner(entry.place)]];
        return std::ranges::any_of(fan_, [&](const FanFace& old) { return cuts_crease(end, old); });
    });
}

/// Corners that a vanishing face connects get the same value.
template <class Value>
void Collapser::merge(Numbers Face::* numbers, const std::vector<Value>& values, Merged<Value>& merged) const {
    merged.resize(fan_.size());
    for (std::size_t slot = 0; slot < fan_.size(); ++slot) {
        merged[slot].first = (fan_[slot].face->*numbers)[fan_[slot].place];
    }
    for (std::size_t slot = remaining_; slot < fan_.size(); ++slot) {
        const std::uint32_t other = (fan_[slot].face->*numbers)[fan_[slot].other_place];
        const std::uint32_t own = merged[slot].first;
        for (auto& entry : merged) entry.first = entry.first == other ? own : entry.first;
    }
    for (std::size_t slot = 0; slot < remaining_; ++slot) {
        const std::uint32_t group = merged[slot].first;
        const auto first = std::ranges::find(merged, group, &Merged<Value>::value_type::first);
        if (&*first != &merged[slot]) {
            merged[slot].second = first->second;
            continue;
        }
        // Reading from a face of the group, and never beyond it, keeps a value inside its chart.
        const FanFace* nearest = &fan_[slot];
        for (std::size_t member = slot + 1; member < fan_.size(); ++member) {
            const bool nearer = fan_[member].foot.distance_squared < nearest->foot.distance_squared;
            if (nearer && merged[member].first == group) nearest = &fan_[member];
        }
        const auto [a, b, c] = nearest->face->*numbers;
        merged[slot].second = mix(nearest->foot.weights, values[a], values[b], values[c]);
    }
}

/// Whether the new face shows what the sample does, or what lies within the limit of it.
bool Collapser::shows(std::size_t slot, const Foot& foot, const Sample& sample) const {
    if (foot.distance_squared > limit_ * limit_) return false;
    const Face& face = *fan_[slot].face;
    if (face.chart != sample.chart) return survey_.chart_widths[sample.chart] <= limit_;

    const int moved = static_cast<int>(fan_[slot].place);
    const int second = (moved + 1) % 3;
    const int third = (moved + 2) % 3;
    const glm::vec3 weights(foot.weights[moved], foot.weights[second], foot.weights[third]);
    const Paint paint =
        blend(weights, paints_[slot].second, surface_.paints[face.paints[second]], surface_.paints[face.paints[third]]);
    for (std::size_t part = 0; part < paint.size(); ++part) {
        const float unseen = part < first_color_part ? 0 : unseen_color + (unseen_color_share * sample.paint[part]);
        if (std::abs(paint[part] - sample.paint[part]) > unseen + (sample.paint_slope[part] * limit_)) return false;
    }
    if (face.flat) return true;
    const glm::vec3 normal = blend(weights, bases_[slot].second.normal, surface_.bases[face.bases[second]].normal,
                                   surface_.bases[face.bases[third]].normal);
    return glm::distance(normal, sample.normal) <= unseen_normal + (sample.normal_slope * limit_);
}

/// Whether the new face stays within the limit of the sample in a pose.
bool Collapser::follows(std::size_t slot, const Foot& foot, std::uint32_t sample) const {
    if (!survey_.drift.any()) return true;
    const FanFace& entry = fan_[slot];
    Spot spot{entry.after.corners(), surface_.motions(*entry.face), foot.weights};
    spot.motions[entry.place] = motion_;
    return std::sqrt(foot.distance_squared) + survey_.drift.between(survey_.spots[sample], spot) <= limit_;
}

/// The slot of a new face that stands for the sample, or `none`.
std::uint32_t Collapser::find_home(std::uint32_t number, std::size_t likely) const {
    const Sample& sample = survey_.samples[number];
    const auto stands_for = [&](std::size_t slot, const Foot& foot) {
        return shows(slot, foot, sample) && follows(slot, foot, number);
    };
    for (std::size_t step = 0, slot = likely; step < remaining_; ++step, ++slot) {
        if (slot >= remaining_) slot = 0;
        const Foot foot = fan_[slot].after.project(sample.position);
        if (foot.inside() && stands_for(slot, foot)) return static_cast<std::uint32_t>(slot);
    }
    std::uint32_t home = none;
    float least = std::numeric_limits<float>::max();
    for (std::uint32_t slot = 0; slot < remaining_; ++slot) {
        const Foot foot = fan_[slot].after.nearest(sample.position);
        if (foot.distance_squared >= least || !stands_for(slot, foot)) continue;
        least = foot.distance_squared;
        home = slot;
    }
    return home;
}

bool Collapser::reassign_samples() {
    homes_.clear();
    // The samples of the vanishing faces come first, as the likeliest to fail.
    for (std::size_t slot = fan_.size(); slot-- > 0;) {
        for (auto sample = fan_[slot].face->first_sample; sample != none; sample = surface_.next_samples[sample]) {
            const std::uint32_t home = find_home(sample, slot);
            if (home == none) return false;
            homes_.emplace_back(sample, fan_[home].face);
        }
    }
    return true;
}

void Collapser::apply() {
    Point& kept = surface_.points[edge_.kept];
    Point& gone = surface_.points[edge_.gone];
    for (const FanFace& entry : std::span(fan_).subspan(remaining_)) surface_.remove(entry.index);
    kept = {.position = position_,
            .motion = motion_,
            .changes = kept.changes + 1,
            .outline_drift = outline_drift_,
            .on_outline = kept.on_outline || gone.on_outline,
            .locked = kept.locked};
    gone = {.changes = gone.changes + 1};
    for (std::size_t slot = 0; slot < remaining_; ++slot) {
        const std::uint32_t place = fan_[slot].place;
        Face& face = *fan_[slot].face;
        face.points[place] = edge_.kept;
        face.paints[place] = paints_[slot].first;
        face.bases[place] = bases_[slot].first;
        surface_.paints[face.paints[place]] = paints_[slot].second;
        surface_.bases[face.bases[place]] = bases_[slot].second;
        face.first_sample = none;
        surface_.link(fan_[slot].index, place);
    }
    for (const auto& [sample, face] : homes_) surface_.next_samples[sample] = std::exchange(face->first_sample, sample);
}

}  // namespace highvane::assets::preparation
