#include "render/cells/sight.h"

#include "render/cells/openings.h"
#include "render/shadows/cascades.h"

#include <glm/gtc/matrix_transform.hpp>

#include <deque>

namespace highvane::render {
namespace {

/// Each room that is reached has one rectangle around all the ways into it. That only grows, and only to sides that
/// some portal has, so the walk ends even where the rooms form loops.
class Walk {
public:
    Walk(const scene::State& scene, const Rooms& rooms) : scene_(&scene), rooms_(&rooms) {}

    void reach(uint room, vec4 rectangle) {
        if (rectangle.x > rectangle.z || rectangle.y > rectangle.w) return;
        Reached& reached = reached_[room];
        const vec4 both = reached.rectangle ? around_both(*reached.rectangle, rectangle) : rectangle;
        if (std::exchange(reached.rectangle, both) == both || std::exchange(reached.waiting, true)) return;
        if (room != 0) waiting_.push_back(room);
    }

    /// `span_of(portal, plane)` is the rectangle of a portal whose plane faces the next room, and `outer(rectangle,
    /// visit)` visits the portals that may lead in from the outside. The outside has so many that it waits until last.
    template <class SpanOf, class Outer>
    void spread(const SpanOf& span_of, const Outer& outer) {
        while (!waiting_.empty() || (reached_.contains(0) && reached_[0].waiting)) {
            const uint room = waiting_.empty() ? 0 : waiting_.front();
            if (room != 0) waiting_.pop_front();
            reached_[room].waiting = false;
            const vec4 so_far = reached_[room].rectangle.value();
            const auto pass = [&](std::uint32_t slot) {
                const scene::PlacedPortal& portal = portal_in(*scene_, slot);
                if (!portal.portal.open) return;
                const Doorway& doorway = rooms_->doorway(slot);
                const bool onward = doorway.rooms[0] == room;
                const vec4 span = span_of(portal, onward ? doorway.plane : -doorway.plane);
                reach(doorway.rooms.at(onward ? 1 : 0),
                      {max(vec2(span), vec2(so_far)), min(span.z, so_far.z), min(span.w, so_far.w)});
            };
            room == 0 ? outer(so_far, pass) : static_cast<void>(std::ranges::for_each(rooms_->portals_of(room), pass));
        }
    }

    [[nodiscard]] std::optional<vec4> rectangle_of(uint room) const {
        const auto found = reached_.find(room);
        return found != reached_.end() ? found->second.rectangle : std::nullopt;
    }
    template <class Visit>
    void for_each_cell(const Visit& visit) const {
        for (const auto& [room, reached] : reached_) {
            if (room != 0) visit(room, reached.rectangle.value());
        }
    }

private:
    struct Reached {
        std::optional<vec4> rectangle;
        bool waiting = false;
    };

    const scene::State* scene_;
    const Rooms* rooms_;
    std::unordered_map<uint, Reached> reached_;
    std::deque<uint> waiting_;
};

/// The near plane may reach into rooms that the eye is not in.
void start_at_eye(Walk& walk, const Shot& shot, const Rooms& rooms) {
    const Eye& eye = shot.eye;
    scene::PlacedBox nose{{}, translate(glm::dmat4(1), eye.position) * glm::dmat4(eye.axes)};
    for (const glm::dvec3& corner : eye.corners_at(eye.near_plane)) nose.box.add(vec3(corner));
    if (eye.perspective()) nose.box.add(vec3(0));
    const WorldBox around = transformed(nose.box, nose.to_world);
    std::vector<uint> start;
    rooms.cells().search([&](const WorldBox& box) { return boxes_touch(box, around); },
                         [&](std::uint32_t slot) {
                             if (cell_in(shot.scene, slot + 1).meets(nose, 0)) start.push_back(slot + 1);
                         });
    if (sticks_out(shot.scene, nose, start)) start.push_back(0);
    if (shot.extras.camera_cell) start.push_back(room_of(*shot.extras.camera_cell));
    for (const uint room : start) walk.reach(room, {-1, -1, 1, 1});
}

void look_through_portals(Walk& walk, const Shot& shot, const Rooms& rooms) {
    const Eye& eye = shot.eye;
    const glm::dmat4 to_clip = eye.to_clip();
    const mat4 rows = transpose(to_clip);
    const double nose = eye.perspective() ? length(eye.point_at({1, 1}, eye.near_plane)) +
                                                length(eye.point_at({-1, -1}, eye.near_plane))
                                          : 0;
    const double beside = nose + doorway_metres * shot.scene.space.units_per_metre;
    const auto span_of = [&](const scene::PlacedPortal& portal, const glm::dvec4& plane) {
        const double ahead =
            eye.perspective() ? -dot(plane, glm::dvec4(eye.position, 1)) : dot(glm::dvec3(plane), eye.forward());
        if (eye.perspective() && ahead < nose && boxes_touch(portal.box, {eye.position, eye.position}, beside))
            return vec4(-1, -1, 1, 1);
        return ahead > 0 ? screen_span(portal.portal, eye, to_clip) : no_rectangle();
    };
    walk.spread(span_of, [&](vec4 rectangle, const auto& visit) {
        const auto reaches = [&](const WorldBox& box) {
            const OrientedBox seen = upright_box(box.center() - eye.position, box.extent() + beside);
            return shows_in(rectangle, rows, seen) && !outside(rows[2], seen);
        };
        rooms.outer_portals().search(reaches, visit);
    });
}

/// It walks on from all that is seen, towards the sun.
bool sun_may_enter(const Walk& seen, const Shot& shot, const Rooms& rooms) {
    constexpr float vast = 1e30F;
    const vec3 toward_sun = -normalize(to_glm(shot.sun()->direction));
    const mat3 axes = map_axes(toward_sun);
    Walk walk(shot.scene, rooms);
    seen.for_each_cell([&](uint room, vec4) { walk.reach(room, {-vast, -vast, vast, vast}); });
    const auto span_of = [&](const scene::PlacedPortal& portal, const glm::dvec4& plane) {
        vec4 span(vast, vast, -vast, -vast);
        if (dot(vec3(plane), toward_sun) <= 0) return span;
        for (const Position& corner : portal.portal.corners) {
            const vec2 place = vec3(to_glm(corner) - shot.eye.position) * axes;
            span = around_both(span, {place, place});
        }
        return span;
    };
    walk.spread(span_of, [](vec4, const auto&) {});
    return walk.rectangle_of(0).has_value();
}

}  // namespace

bool Sight::shows(uint flags, const mat4& rows, const OrientedBox& box) const {
    vec4 rectangle = (flags & zone_lacks_outside) == 0 ? outside : no_rectangle();
    const auto found = std::ranges::lower_bound(zones, flags >> zone_shift, {}, &ZoneView::zone);
    if (found != zones.end() && found->zone == flags >> zone_shift)
        rectangle = around_both(rectangle, found->rectangle);
    return shows_in(rectangle, rows, box);
}

Sight sight_of(const Shot& shot, const Rooms& rooms, const Zones& zones) {
    Sight sight{.cells_seen = shot.scene.cells.size(), .eye_realm = realm_of_eye(shot, rooms)};
    if (sight.cells_seen == 0 || !shot.settings.portal_culling) return sight;
    Walk walk(shot.scene, rooms);
    start_at_eye(walk, shot.culling(), rooms);
    look_through_portals(walk, shot.culling(), rooms);

    sight.culls = true;
    sight.cells_seen = 0;
    sight.outside = walk.rectangle_of(0).value_or(no_rectangle());
    WorldBox indoors;
    std::map<uint, vec4> views;
    walk.for_each_cell([&](uint room, vec4 rectangle) {
        ++sight.cells_seen;
        indoors.add(cell_in(shot.scene, room).box);
        for (const uint zone : zones.with(room)) {
            vec4& view = views.try_emplace(zone, rectangle).first->second;
            view = around_both(view, rectangle);
        }
    });
    for (const auto& [zone, rectangle] : views) sight.zones.push_back({rectangle, zone});
    if (walk.rectangle_of(0)) return sight;

    // The face of a wall may lie a little beyond its cell.
    const double margin = doorway_metres * shot.scene.space.units_per_metre;
    sight.indoors = {indoors.min - margin, indoors.max + margin};
    const double deepest =
        dot(indoors.center() - shot.eye.position, shot.eye.forward()) + dot(indoors.extent(), abs(shot.eye.forward()));
    sight.sunless = max(deepest, 0.0) < depth_of_full_shadows(shot) && !sun_may_enter(walk, shot, rooms);
    return sight;
}

}  // namespace highvane::render
