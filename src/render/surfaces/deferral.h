// Whether a view stores its plain surfaces, and lights them afterwards in one pass over the screen.
#pragma once

#include "render/shot.h"
#include "render/tables/tables.h"

namespace highvane::render {

/// Whether all that lighting needs of such a surface fits in a texel.
inline bool deferrable(const scene::DrawState& state) {
    return state.plain && !state.terrain && !state.ordered();
}

/// A device shades small triangles in blocks that they fill only in part, and lights what is hidden later. Storing
/// costs less than that among many things and many lights, but not indoors, where all is near. It goes by the scene, so
/// that moving the camera builds no pipeline.
bool defers_lighting(const Shot& shot, const Tables& tables);
/// As much of that as can be told before the tables are brought up to date.
bool may_defer_lighting(const Settings& settings, const scene::State& scene);

}  // namespace highvane::render
