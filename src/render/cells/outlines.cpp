#include "render/cells/outlines.h"

namespace highvane::render {

std::vector<DebugLine> portal_outlines(const Shot& shot) {
    // Drawn a little smaller, or the door frame would hide it.
    constexpr double inset = 0.04;
    std::vector<DebugLine> lines;
    shot.scene.portals.for_each([&](PortalId, const scene::PlacedPortal& placed) {
        const auto shrunk = [&](const Position& corner) {
            return from_glm(mix(to_glm(corner), placed.box.center(), inset));
        };
        Position last = shrunk(placed.portal.corners.back());
        for (const Position& corner : placed.portal.corners) {
            lines.push_back({last, shrunk(corner), placed.portal.open ? Vec3{0, 1, 0} : Vec3{1, 0, 0}});
            last = lines.back().to;
        }
    });
    return lines;
}

}  // namespace highvane::render
