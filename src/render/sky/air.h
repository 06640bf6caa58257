// Fog and the backdrop. All that does not differ from pixel to pixel is worked out here, once a frame.
#pragma once

#include "render/shot.h"
#include "render/tables/groups.h"
#include "render/uniforms.h"

namespace highvane::render {

enum class Backdrop : std::uint8_t { color, environment, sky };

Backdrop backdrop_of(const Shot& shot);

/// The water that the camera is in, if any.
const Water* water_around(const Shot& shot);

/// Sets the fog and the air. The light must have been set.
void set_air(FrameConstants& constants, const Shot& shot);

/// The depth beyond which nothing can be told from what lies behind it. It is infinite if there is none.
double fog_wall(const Shot& shot, const Groups& groups);

/// Without a level of detail.
BackgroundRays rays_of(const Eye& eye);

}  // namespace highvane::render
