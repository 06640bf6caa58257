// The views from which a level is judged.
#pragma once

#include "measure/subject.h"

#include <span>
#include <string>
#include <vector>

namespace highvane::tools {

struct Lookout {
    std::string name{};
    Camera camera{};
    double time = 0;
};

/// Each camera, at the start, the middle and the end of its path if it has one.
std::vector<Lookout> lookouts_along(std::span<const CameraPath> paths);

/// Up to `count` places far apart where a person could stand, each facing its longest sight of anything.
std::vector<Lookout> lookouts_at_eye_height(const Scene& scene, std::size_t count);

}  // namespace highvane::tools
