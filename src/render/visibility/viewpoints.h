// A camera and a cascade, in the terms that culling uses for both.
#pragma once

#include "render/shadows/cascades.h"
#include "render/shot.h"
#include "render/tables/grid.h"
#include "render/visibility/rules.h"

namespace highvane::render {

Viewpoint camera_viewpoint(const Shot& shot, const Grid& grid);
Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const Cascade& cascade);

}  // namespace highvane::render
