// What the debug view of cells adds to their colours.
#pragma once

#include "render/shot.h"

namespace highvane::render {

/// Of the portals: green if open, and red if closed.
std::vector<DebugLine> portal_outlines(const Shot& shot);

}  // namespace highvane::render
