// The tables that the landscape adds to.
#pragma once

#include "render/tables/items.h"

namespace highvane::render {

struct Stores {
    Geometry& geometry;
    Materials& materials;
    const Impostors& impostors;
    Items& items;
};

}  // namespace highvane::render
