// The timed run that `bench` and `view` share.
#pragma once

#include "cli/commands.h"
#include "measure/bench.h"

namespace highvane::tools {

/// Runs the trials along the path of the stage's camera, saying how far it is on standard error.
std::vector<Trial> time_path(Stage& stage, const Timing& timing, const DrawFrame& draw);

}  // namespace highvane::tools
