// Cuts each view's card down to what the model can cover, since an empty pixel costs most of what a covered one does.
#pragma once

#include "render/impostors/design.h"

namespace highvane::render {

/// `card_corners` for each view in turn, in texels from its middle.
std::vector<vec2> card_outlines(const Subject& subject, const ImpostorDesign& design);

/// The X of each vertex numbers its corner. The octagon's triangles come before the rectangle's.
Mesh card_mesh();

/// A card's row, from that of `card_mesh`. It is a rectangle once its pixels cost less than more corners would.
ChunkRow card_chunk(ChunkRow mesh, const ImpostorDesign& design);

}  // namespace highvane::render
