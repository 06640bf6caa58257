// What each node, material and light of a scene adds to its frames.
#pragma once

#include "measure/stage.h"
#include "why/lookouts.h"

#include <map>
#include <string>
#include <vector>

namespace highvane::tools {

/// Sums over the views.
struct Cost {
    double triangles = 0;  ///< For the camera.
    double copies = 0;     ///< That the camera drew. It is 0 for the landscape, which has no instances.
    double copies_seen = 0;
    double pixels = 0;            ///< That show it; for a light, that it reaches.
    double overdraw = 0;          ///< The pixels for which it is shaded besides the surface that shows.
    double shadow_triangles = 0;  ///< When the maps are drawn afresh.
    bool blended = false;
    bool cut_out = false;
    bool moving = false;
    bool landscape = false;
    bool sun = false;

    Cost& operator+=(const Cost& other);
};

using CostsByName = std::map<std::string, Cost>;

struct ViewCost {
    Counters counters{};
    double layers = 0;  ///< How often the mean pixel was shaded.
    std::vector<std::uint8_t> pixel_layers{};
};

struct Costs {
    /// A part of an instance that has a name, or else of all copies of a model.
    CostsByName nodes{};
    CostsByName materials{};
    CostsByName lights{};
    std::vector<ViewCost> views{};
};

/// Adds one view under `settings`. The stage's view needs `instance_ids`.
void add_costs(Costs& costs, Stage& stage, Settings settings, const Lookout& lookout);

}  // namespace highvane::tools
