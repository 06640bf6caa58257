// `demo:valley`: a lake between wooded mountains, in a morning breeze.
#pragma once

#include <highvane/world.h>

namespace highvane::tools::demos {

World valley();

}  // namespace highvane::tools::demos
