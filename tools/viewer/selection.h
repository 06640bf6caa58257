// What was clicked, in words.
#pragma once

#include "measure/subject.h"

#include <string>
#include <vector>

namespace highvane::tools::viewer {

struct Fact {
    const char* name = "";
    std::string value{};
};

struct Selection {
    RayHit hit{};
    std::vector<Fact> facts{};
    Bounds mesh_bounds{};  ///< Of the part's mesh, in its own space.
};

Selection selection_of(const Subject& subject, const RayHit& hit);
/// On one line.
std::string facts_text(const Selection& selection);

}  // namespace highvane::tools::viewer
