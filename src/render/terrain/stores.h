// The tables that the landscape adds to.
#pragma once

#include "render/tables/items.h"

namespace highvane::render {

struct Stores {
    Geometry& geometry;
    Materials& materials;
    Items& items;
};

}  // namespace highvane::render
