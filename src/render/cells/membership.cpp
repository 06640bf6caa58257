#include "render/cells/membership.h"

namespace highvane::render {
namespace {

/// A face that lies this near to a cell's side may be seen from beyond it.
constexpr double touching_metres = 1e-3;
/// The walls of a cut-out cell may stick out of it by this much.
constexpr double wall_metres = 1;

bool holds(const WorldBox& outer, const WorldBox& inner, double margin) {
    return all(lessThanEqual(outer.min - margin, inner.min)) && all(lessThanEqual(inner.max, outer.max + margin));
}

WorldBox moved_box(const WorldBox& box, const glm::dmat4& matrix) {
    const glm::dvec3 center = matrix * glm::dvec4(box.center(), 1);
    const glm::dvec3 extent = glm::dmat3(abs(matrix[0]), abs(matrix[1]), abs(matrix[2])) * box.extent();
    return {center - extent, center + extent};
}

double volume_of(const WorldBox& box) {
    return box.extent().x * box.extent().y * box.extent().z;
}

/// Adds the slabs that are left of `piece` without `hole`. Those thinner than `thinnest` are gaps of rounding.
void subtract(WorldBox piece, const WorldBox& hole, const glm::dvec3& thinnest, std::vector<WorldBox>& left) {
    if (!boxes_touch(piece, hole)) return left.push_back(piece);
    for (int axis = 0; axis < 3; ++axis) {
        if (hole.min[axis] - piece.min[axis] > thinnest[axis]) {
            left.emplace_back(piece).max[axis] = hole.min[axis];
            piece.min[axis] = hole.min[axis];
        }
        if (piece.max[axis] - hole.max[axis] > thinnest[axis]) {
            left.emplace_back(piece).min[axis] = hole.max[axis];
            piece.max[axis] = hole.max[axis];
        }
    }
}

bool wholly_in(const scene::PlacedCell& cell, const WorldBox& piece, const glm::dmat4& to_world, double margin) {
    const glm::dvec4 center = to_world * glm::dvec4(piece.center(), 1);
    return std::ranges::all_of(cell.planes, [&](const glm::dvec4& plane) {
        return dot(plane, center) - dot(abs(glm::dvec3(plane) * glm::dmat3(to_world)), piece.extent()) >= -margin;
    });
}

}  // namespace

/// It works along the first cell's axes. Boxes that share those are taken away exactly, and other cells only take what
/// they hold whole.
bool sticks_out(const scene::State& scene, const scene::PlacedBox& placed, std::span<const uint> rooms) {
    constexpr std::size_t most_pieces = 64;
    if (rooms.empty()) return true;
    const scene::PlacedCell& first = cell_in(scene, rooms.front());
    const double touching = touching_metres * scene.space.units_per_metre;
    const glm::dvec3 margin =
        touching / glm::dvec3(length(first.to_world[0]), length(first.to_world[1]), length(first.to_world[2]));
    // All of it grows by the margin but its bottom, or whatever stands on a cell's floor would stick out.
    const glm::dvec3 lift = glm::dmat3(first.to_cell) * up_vector(scene.space) * touching;
    const WorldBox own = moved_box({placed.box.min, placed.box.max}, first.to_cell * placed.to_world);
    std::vector<WorldBox> pieces{{own.min - margin + 2.0 * max(lift, 0.0), own.max + margin + 2.0 * min(lift, 0.0)}};

    for (const uint room : rooms) {
        const scene::PlacedCell& cell = cell_in(scene, room);
        const glm::dmat4 to_first = first.to_cell * cell.to_world;
        const WorldBox box{to_glm(cell.cell.box.min), to_glm(cell.cell.box.max)};
        const WorldBox hole = moved_box(box, to_first);
        if (cell.cell.planes.empty() &&
            volume_of(hole) < volume_of(box) * std::abs(determinant(to_first)) * (1 + 1e-5)) {
            for (const WorldBox& piece : std::exchange(pieces, {})) subtract(piece, hole, margin / 2.0, pieces);
        } else {
            std::erase_if(pieces,
                          [&](const WorldBox& piece) { return wholly_in(cell, piece, first.to_world, touching / 2); });
        }
        if (pieces.empty() || pieces.size() > most_pieces) break;
    }
    return !pieces.empty();
}

std::vector<uint> rooms_around(const Rooms& rooms, const scene::State& scene, const scene::PlacedBox& placed,
                               CutOuts cut_outs) {
    const double touching = touching_metres * scene.space.units_per_metre;
    const WorldBox box = transformed(placed.box, placed.to_world);
    std::vector<uint> ordinary;
    std::vector<uint> cut;
    bool in_doorway = false;
    rooms.cells().search([&](const WorldBox& other) { return boxes_touch(box, other, touching); },
                         [&](std::uint32_t slot) {
                             const uint room = slot + 1;
                             const uint realm = rooms.realm_of(room);
                             if (!cell_in(scene, room).meets(placed, touching)) return;
                             if (realm == 0) return ordinary.push_back(room);
                             if (cut_outs == CutOuts::ignored ||
                                 !holds(rooms.realm_box(realm), box, wall_metres * scene.space.units_per_metre))
                                 return;
                             cut.push_back(room);
                             for (const std::uint32_t portal : rooms.portals_of(room)) {
                                 const auto [one, other] = rooms.doorway(portal).rooms;
                                 in_doorway = in_doorway || (rooms.realm_of(one) != rooms.realm_of(other) &&
                                                             boxes_touch(box, portal_in(scene, portal).box, touching));
                             }
                         });
    if (!cut.empty() && !in_doorway) return cut;
    if (sticks_out(scene, placed, ordinary)) ordinary.push_back(0);
    ordinary.insert(ordinary.end(), cut.begin(), cut.end());
    return ordinary;
}

}  // namespace highvane::render
