// Fits the sun's shadow maps to slices of the view. Their texels and depths are anchored in the world, so that shadow
// edges stand still while the camera travels and turns.
#pragma once

#include "render/shot.h"
#include "render/uniforms.h"

#include <vector>

namespace highvane::render {

struct Cascade {
    mat4 to_clip;  ///< From positions relative to the eye. What is nearer to the sun than its range must be clamped.
    double texel;  ///< In the scene's units.
    /// Around all that can shade the slice: the slice, swept towards the sun.
    std::vector<vec4> caster_planes;
};

struct Cascades {
    std::vector<Cascade> list;  ///< Empty if the sun casts no shadow.
    SunShadowConstants constants{};
};

Cascades fit_cascades(const Shot& shot);

}  // namespace highvane::render
