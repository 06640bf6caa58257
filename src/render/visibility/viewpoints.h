// A camera and a cascade, in the terms that culling uses for both.
#pragma once

#include "render/shadows/cascades.h"
#include "render/shot.h"
#include "render/tables/groups.h"
#include "render/visibility/rules.h"

namespace highvane::render {

/// Which items a viewpoint is for.
enum class Role : std::uint8_t { background, camera, foreground, all_casters, fixed_casters, moving_casters };

constexpr Role role_of(DrawLayer layer) {
    return static_cast<Role>(layer);
}
static_assert(role_of(DrawLayer::world) == Role::camera && role_of(DrawLayer::foreground) == Role::foreground);

constexpr bool casts(Role role) {
    return role >= Role::all_casters;
}

bool takes(Role role, const TreeKey& tree);

struct CasterQuery {
    Viewpoint viewpoint{};
    Role role = Role::all_casters;
    LightId light{};  ///< Empty for the sun.
};

/// One shadow map of a point or spot light.
struct LightMap {
    glm::dvec3 position;
    mat3 axes;  ///< Across it, down it, and forward.
    float zoom;
    float range;
    std::uint32_t side;
    LayerMask layers;
};

/// It leaves out what is deeper than `sight`.
Viewpoint camera_viewpoint(const Shot& shot, const Grid& grid, double sight = std::numeric_limits<double>::infinity());
/// For the casters over some tiles. With `for_any_slice`, also those that lie behind the cascade's own slice.
Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const Cascade& cascade, const TileMask& tiles,
                           bool for_any_slice);
/// It measures from the light.
Viewpoint caster_viewpoint(const Shot& shot, const Grid& grid, const LightMap& map);

inline glm::dvec3 origin_of(const Lens& lens) {
    return glm::dvec3(lens.cell) * double{lens.cell_size} + glm::dvec3(lens.offset);
}

/// The same, but leaving nothing out for where it lies.
Viewpoint unbounded(const Viewpoint& viewpoint);

enum class Overlap : std::uint8_t { none, some, all };

/// How much of the box may be inside the planes and over the tiles.
Overlap overlap_of(const Viewpoint& viewpoint, const OrientedBox& box);

inline bool reaches(const Viewpoint& viewpoint, const OrientedBox& box) {
    return overlap_of(viewpoint, box) != Overlap::none;
}

}  // namespace highvane::render
