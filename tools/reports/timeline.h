// Timed frames one by one, as a plot and as a trace.
#pragma once

#include "measure/report.h"

#include <span>
#include <string>

namespace highvane::tools {

/// SVG of each trial's frame and CPU times along the path.
std::string frame_plot(std::span<const Trial> trials);

/// In Chrome's trace format. The device has a clock of its own, so its passes are shown from the submission on.
std::string trace_json(std::span<const Trial> trials);

}  // namespace highvane::tools
