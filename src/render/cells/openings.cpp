#include "render/cells/openings.h"

#include "render/lights/rules.h"

namespace highvane::render {
namespace {

/// So that ground in the very plane of a hatch does not cover it.
constexpr double lead_metres = 0.03;
/// An eye in a portal's plane counts as being this far on its first side.
constexpr double least_gap_metres = 1e-4;

/// How far the eye is on the second side.
double past_doorway(const Doorway& doorway, const Shot& shot) {
    const double least = least_gap_metres * shot.scene.space.units_per_metre;
    const double past = dot(doorway.plane, glm::dvec4(shot.eye.position, 1));
    return std::abs(past) < least ? -least : past;
}

Opening opening_of(const Shot& shot, const Rooms& rooms, std::uint32_t slot) {
    const Eye& eye = shot.eye;
    const Doorway& doorway = rooms.doorway(slot);
    const glm::dvec3 normal(doorway.plane);
    const double past = past_doorway(doorway, shot);
    const bool onward = eye.perspective() ? past < 0 : dot(normal, eye.forward()) > 0;
    const std::vector<Position>& corners = portal_in(shot.scene, slot).portal.corners;
    const auto corner = [&](std::size_t index) {
        const glm::dvec3 point = to_glm(corners[index % corners.size()]) - eye.position;
        return point - normal * (dot(point, normal) + past);
    };
    const glm::dmat4 to_clip = eye.to_clip();
    const glm::dvec2 half = glm::dvec2(eye.size.width, eye.size.height) / 2.0;
    const auto on_screen = [&](const glm::dvec4& clip) {
        return glm::dvec3((glm::dvec2(clip) + clip.w) * half, clip.w);
    };

    Opening opening{.edge_count = static_cast<uint>(corners.size()),
                    .from = rooms.realm_of(doorway.rooms.at(onward ? 0 : 1)),
                    .to = rooms.realm_of(doorway.rooms.at(onward ? 1 : 0))};
    glm::dvec3 middle(0);
    for (std::size_t index = 0; index < corners.size(); ++index)
        middle += corner(index) / static_cast<double>(corners.size());
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto seen = [&](const glm::dvec3& point) { return on_screen(to_clip * glm::dvec4(point, 1)); };
        const glm::dvec3 edge = cross(seen(corner(index)), seen(corner(index + 1)));
        opening.edges.at(index) = vec4(edge * (glm::sign(dot(edge, seen(middle))) / std::max(length(edge), 1e-300)), 0);
    }
    const double lead = std::min(lead_metres * shot.scene.space.units_per_metre, std::abs(past) / 2);
    const glm::dmat3 axes = map_axes(normal);
    const glm::dmat3x4 plane =
        to_clip * glm::dmat3x4({axes[0], 0}, {axes[1], 0}, {middle + normal * (onward ? -lead : lead), 1});
    opening.depth = glm::dvec3(plane[0].z, plane[1].z, plane[2].z) *
                    inverse(glm::dmat3(on_screen(plane[0]), on_screen(plane[1]), on_screen(plane[2])));
    return opening;
}

}  // namespace

vec4 screen_span(const Portal& portal, const Eye& eye, const glm::dmat4& to_clip) {
    const double least_w = eye.perspective() ? 1e-3 * eye.near_plane : 0;
    const vec2 spare = 2.0F / vec2(eye.size.width, eye.size.height);
    vec4 span = no_rectangle();
    const auto add = [&](const glm::dvec4& clip) {
        const vec2 place = clamp(glm::dvec2(clip) / clip.w, -1.5, 1.5);
        span = around_both(span, {place - spare, place + spare});
    };
    glm::dvec4 last = to_clip * glm::dvec4(to_glm(portal.corners.back()) - eye.position, 1);
    for (const Position& corner : portal.corners) {
        const glm::dvec4 next = to_clip * glm::dvec4(to_glm(corner) - eye.position, 1);
        if (next.w > least_w) add(next);
        if ((next.w > least_w) != (last.w > least_w)) add(mix(last, next, (least_w - last.w) / (next.w - last.w)));
        last = next;
    }
    return span;
}

uint realm_of_eye(const Shot& shot, const Rooms& rooms) {
    if (!rooms.any_cut_out()) return 0;
    const glm::dvec3& eye = shot.eye.position;
    for (const std::uint32_t slot : rooms.crossings()) {
        const Doorway& doorway = rooms.doorway(slot);
        const scene::PlacedPortal& portal = portal_in(shot.scene, slot);
        const double past = past_doorway(doorway, shot);
        const glm::dvec3 foot = eye - glm::dvec3(doorway.plane) * past;
        const double margin = doorway_metres * shot.scene.space.units_per_metre;
        if (portal.portal.open && std::abs(past) < margin && boxes_touch(portal.box, {foot, foot}, margin / 100))
            return rooms.realm_of(doorway.rooms.at(past > 0 ? 1 : 0));
    }
    if (shot.extras.camera_cell) return rooms.realm_of(room_of(*shot.extras.camera_cell));
    uint realm = 0;
    rooms.cells().search([&](const WorldBox& box) { return boxes_touch(box, {eye, eye}); },
                         [&](std::uint32_t slot) {
                             if (cell_in(shot.scene, slot + 1).depth_of(eye) >= 0)
                                 realm = std::max(realm, rooms.realm_of(slot + 1));
                         });
    return realm;
}

Openings openings_in_view(const Shot& shot, const Rooms& rooms) {
    const Eye& eye = shot.eye;
    const glm::dmat4 to_clip = eye.to_clip();
    std::vector<std::tuple<double, std::uint32_t, vec4>> seen;
    for (const std::uint32_t slot : rooms.crossings()) {
        const scene::PlacedPortal& portal = portal_in(shot.scene, slot);
        const double away = distance(eye.position, clamp(eye.position, portal.box.min, portal.box.max));
        const vec4 span = away < eye.near_plane ? vec4(-1, -1, 1, 1) : screen_span(portal.portal, eye, to_clip);
        if (portal.portal.open && max(span.x, span.y) < 1 && min(span.z, span.w) > -1)
            seen.emplace_back(away, slot, span);
    }
    std::ranges::stable_sort(seen, {}, [](const auto& each) { return std::get<0>(each); });
    seen.resize(std::min<std::size_t>(seen.size(), max_openings));

    Openings openings;
    for (const auto& [away, slot, span] : seen) {
        const Opening opening = opening_of(shot, rooms, slot);
        if (!is_finite(opening.depth)) continue;
        const auto index = static_cast<int>(openings.list.size());
        const uvec4 bands = clamp((span + 1.0F) / 2.0F * float{opening_bands}, 0.0F, float{opening_bands - 1});
        for (uint band = bands.x; band <= bands.z; ++band)
            openings.bands.columns.at(band)[index / 32] |= 1U << index % 32;
        for (uint band = bands.y; band <= bands.w; ++band) openings.bands.rows.at(band)[index / 32] |= 1U << index % 32;
        openings.list.push_back(opening);
    }
    return openings;
}

}  // namespace highvane::render
