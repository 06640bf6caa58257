// `demo:sprites`: a camp of billboards and particles at dusk, and a 2D island. Each has its own camera and layer.
#pragma once

#include <highvane/world.h>

namespace highvane::tools::demos {

World sprites();

}  // namespace highvane::tools::demos
