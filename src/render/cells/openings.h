// Where a camera looks into and out of cut-out cells. It needs no device.
#pragma once

#include "render/cells/rooms.h"

namespace highvane::render {

/// A portal need not lie exactly on its cells' sides. An eye this near to it goes by the portal.
inline constexpr double doorway_metres = 0.5;

/// The rectangle around what is in front of the eye, with a pixel to spare.
vec4 screen_span(const Portal& portal, const Eye& eye, const glm::dmat4& to_clip);

uint realm_of_eye(const Shot& shot, const Rooms& rooms);

struct Openings {
    OpeningBands bands{};
    std::vector<Opening> list;
};

/// The nearest of those in view.
Openings openings_in_view(const Shot& shot, const Rooms& rooms);

}  // namespace highvane::render
