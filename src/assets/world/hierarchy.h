// What the instances and lights of one world file hang on, and which of them move.
#pragma once

#include "assets/io/json.h"

#include <highvane/instance.h>

namespace highvane::files {

struct Attachment {
    std::optional<std::uint32_t> parent{};  ///< An earlier instance of the file.
    bool is_parent = false;
    Mobility mobility = Mobility::fixed;
};

struct Hierarchy {
    std::vector<Attachment> instances;
    std::vector<std::optional<std::uint32_t>> light_parents;  ///< For each light, an instance of the file.
};

/// Refuses an unknown parent, and `"static": true` on an instance that is carried along.
Hierarchy read_hierarchy(Json::Children instances, Json::Children lights);

}  // namespace highvane::files
