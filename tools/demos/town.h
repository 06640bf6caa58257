// `demo:town`: a harbour town that climbs an island in terraces, from a market square to a church.
#pragma once

#include <highvane/world.h>

namespace highvane::tools::demos {

World town();

}  // namespace highvane::tools::demos
