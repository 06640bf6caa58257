// Fits the sun's shadow maps to slices of the view. Their texels and depths are anchored in the world, so that shadow
// edges stand still while the camera travels and turns, and so that what was drawn once can be kept.
#pragma once

#include "render/shot.h"
#include "render/uniforms.h"
#include "render/visibility/tile_mask.h"

#include <vector>

namespace highvane::render {

/// Two maps with equal grids hold equal texels wherever they overlap.
struct MapGrid {
    glm::dmat3 axes{};  ///< Across the map, down it, and towards the sun.
    double texel = 0;   ///< In the scene's units.
    double floor = 0;   ///< Where depth 0 lies, towards the sun.
    bool operator==(const MapGrid&) const = default;
};

struct Cascade {
    MapGrid grid;
    glm::i64vec2 corner;  ///< Of the map on its grid, in tiles.
    /// From positions relative to the eye. What is nearer to the sun than its range must be clamped.
    mat4 to_clip;
    TileAxes to_tiles;
    TileMask needed;  ///< The tiles that the slice reads.
    /// Casters beyond these lie behind the whole slice, as the sun sees it.
    std::vector<vec4> back_planes;
};

struct Cascades {
    std::vector<Cascade> list;  ///< Empty if the sun casts no shadow.
    SunShadowConstants constants{};
};

/// A map whose size is no multiple of `tiles_a_side` has a few texels to spare.
inline std::uint32_t tile_texels(const Settings& settings) {
    return settings.shadow_size / tiles_a_side;
}

/// The view depth at which the sun's shadows start to fade. It is 0 if there are none.
double depth_of_full_shadows(const Shot& shot);

/// With `foreground`, the first cascade also serves that layer.
Cascades fit_cascades(const Shot& shot, bool foreground);

/// The same shadows, read from the first cascade alone and ending where it does.
SunShadowConstants first_cascade_only(SunShadowConstants constants);

}  // namespace highvane::render
