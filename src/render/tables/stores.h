// The tables that the landscape and merged meshes add to.
#pragma once

#include "render/tables/items.h"

namespace highvane::render {

struct Stores {
    Geometry& geometry;
    Materials& materials;
    const Impostors& impostors;
    Zones& zones;
    Items& items;
};

}  // namespace highvane::render
