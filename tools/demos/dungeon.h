// `demo:dungeon`: torchlit rooms around a hall into which the sun falls.
#pragma once

#include <highvane/world.h>

namespace highvane::tools::demos {

World dungeon();

}  // namespace highvane::tools::demos
