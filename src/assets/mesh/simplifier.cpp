// Edge collapses in the order of their quadric error. A cost is an area times a squared distance, so it is counted in
// pixels to the fourth power.
#include "assets/mesh/simplifier.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

/// How far a sample may end from the surface, in pixels. The rest of 2 pixels is for what lies between samples.
constexpr float farthest_sample = 1.8F;
/// Trades triangles against likeness. It is set by the hardest picture: small, colourful buildings that fill the
/// screen.
constexpr float dearest_collapse = 10;
constexpr float line_weight = 0.25F;
constexpr float volume_weight = 10;
constexpr float area_weight = 3;
/// In pixels.
constexpr float widest_speck = 2;

}  // namespace

Simplifier::Simplifier(Surface& surface, const Survey& survey)
    : surface_(surface), survey_(survey), planes_(surface.points.size()) {
    for (std::size_t index = 0; index < surface.faces.size(); ++index) {
        const Face& face = surface.faces[index];
        const Corners corners = surface.corners(face);
        const Quadric plane(survey.face_normals[index], corners[0],
                            glm::length(area_normal(corners)) * face.exposure / 6);
        for (const std::uint32_t point : face.points) planes_[point].faces.add(plane);
    }
    for (const Line& line : survey.lines) {
        const Face& face = surface.faces[line.face];
        const std::uint32_t from = face.points[line.place];
        const std::uint32_t to = face.points[next_corner(line.place)];
        const glm::vec3 along = surface.points[to].position - surface.points[from].position;
        const Quadric plane(unit_or_zero(glm::cross(along, survey.face_normals[line.face])),
                            surface.points[from].position, glm::length(along) * line.contrast * face.exposure / 2);
        planes_[from].lines.add(plane);
        planes_[to].lines.add(plane);
    }
}

void Simplifier::coarsen(float pixel) {
    pixel_ = pixel;
    most_cost_ = dearest_collapse * std::pow(pixel, 4);
    drop_specks();
    Collapser collapser(surface_, survey_, pixel * farthest_sample);
    for (std::uint32_t point = 0; point < surface_.points.size(); ++point) offer_edges(point, point);
    while (!queue_.empty()) {
        const Candidate candidate = queue_.top();
        queue_.pop();
        const Edge edge = candidate.edge;
        if (candidate.changes != changes(edge) || !try_collapse(collapser, edge)) continue;
        planes_[edge.kept].faces.add(planes_[edge.gone].faces);
        planes_[edge.kept].lines.add(planes_[edge.gone].lines);
        offer_edges(edge.kept, 0);
    }
}

/// Collapses never remove the last face of a piece.
void Simplifier::drop_specks() {
    for (const Piece& piece : survey_.pieces) {
        if (piece.locked || glm::distance(piece.box.min, piece.box.max) + piece.stretch > pixel_ * widest_speck)
            continue;
        for (const std::uint32_t face : piece.faces) {
            if (!surface_.faces[face].removed) surface_.remove(face);
        }
    }
}

std::uint32_t Simplifier::changes(Edge edge) const {
    return surface_.points[edge.kept].changes + surface_.points[edge.gone].changes;
}

Quadric Simplifier::cost_of(Edge edge) const {
    Quadric cost;
    for (const std::uint32_t end : {edge.kept, edge.gone}) {
        cost.add(planes_[end].faces);
        cost.add(planes_[end].lines, line_weight * pixel_);
    }
    return cost;
}

glm::vec3 Simplifier::best_position(Edge edge, const Quadric& cost) const {
    const Point& kept = surface_.points[edge.kept];
    if (kept.locked) return kept.position;
    const glm::vec3 middle = (kept.position + surface_.points[edge.gone].position) / 2.0F;
    return glm::clamp(glm::vec3(cost.minimum(middle)), survey_.box.min, survey_.box.max);
}

void Simplifier::offer_edges(std::uint32_t point, std::uint32_t lowest_neighbour) {
    const Point& own = surface_.points[point];
    if (own.face_count == 0 || own.face_count > most_faces_at_point) return;
    neighbours_.clear();
    surface_.around(point, [&](std::uint32_t face, std::uint32_t /*place*/) {
        for (const std::uint32_t other : surface_.faces[face].points) {
            if (other == point || other < lowest_neighbour) continue;
            if (std::ranges::find(neighbours_, other) == neighbours_.end()) neighbours_.push_back(other);
        }
    });
    for (const std::uint32_t neighbour : neighbours_) {
        const Point& other = surface_.points[neighbour];
        if (own.locked && other.locked) continue;
        const Edge edge = other.locked ? Edge{neighbour, point} : Edge{point, neighbour};
        const Quadric cost = cost_of(edge);
        const double least = cost.at(best_position(edge, cost));
        if (!(least <= most_cost_)) continue;
        // Among equals the shortest edge goes first, which keeps fans small on flat ground.
        const glm::vec3 along = own.position - other.position;
        const double tie_break = 1e-5 * cost.weight() * glm::dot(along, along);
        queue_.push({.cost = static_cast<float>(least + tie_break), .changes = changes(edge), .edge = edge});
    }
}

/// An outline on a side of the box is where the next tile may begin. Its points are removed but never moved, so that
/// a straight rim stays exactly where it is.
bool Simplifier::on_rim(const Point& point) const {
    return point.on_outline && (glm::any(glm::equal(point.position, survey_.box.min)) ||
                                glm::any(glm::equal(point.position, survey_.box.max)));
}

bool Simplifier::try_collapse(Collapser& collapser, Edge edge) {
    const Point kept = surface_.points[edge.kept];
    const Point gone = surface_.points[edge.gone];
    if (kept.face_count + gone.face_count > most_faces_at_point || !collapser.select(edge)) return false;
    Quadric cost = cost_of(edge);
    cost.add(collapser.volume_plane(), volume_weight * cost.weight());
    cost.add(collapser.shown_area_change(), area_weight);
    const auto attempt = [&](const glm::vec3& position) {
        return cost.at(position) <= most_cost_ && collapser.try_at(position);
    };
    if (on_rim(kept) || on_rim(gone)) {
        return (on_rim(kept) && attempt(kept.position)) || (on_rim(gone) && !kept.locked && attempt(gone.position));
    }
    return attempt(best_position(edge, cost)) || (!kept.locked && (attempt(kept.position) || attempt(gone.position)));
}

}  // namespace highvane::assets::preparation
