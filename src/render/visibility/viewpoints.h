// A camera and a cascade, in the terms that culling uses for both.
#pragma once

#include "render/shadows/cascades.h"
#include "render/shot.h"
#include "render/tables/groups.h"
#include "render/visibility/rules.h"

namespace highvane::render {

/// Which items a viewpoint is for.
enum class Role : std::uint8_t { camera, all_casters, fixed_casters, moving_casters };

bool takes(Role role, const TreeKey& tree);

struct CasterQuery {
    const Cascade* cascade;
    Role role;
    TileMask tiles;
};

Viewpoint camera_viewpoint(const Shot& shot, const Grid& grid);
Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const CasterQuery& query);
/// The same, but leaving nothing out for where it lies.
Viewpoint unbounded(const Viewpoint& viewpoint);

/// Whether any of the box may be inside the planes and over the tiles.
bool reaches(const Viewpoint& viewpoint, const OrientedBox& box);

}  // namespace highvane::render
