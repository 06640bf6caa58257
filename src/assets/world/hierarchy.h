// What the instances of one world file hang on, and which of them move.
#pragma once

#include "assets/io/json.h"

#include <highvane/instance.h>

namespace highvane::files {

struct Attachment {
    std::optional<std::uint32_t> parent{};  ///< An earlier instance of the file.
    bool is_parent = false;
    Mobility mobility = Mobility::fixed;
};

/// One for each of `instances`. Refuses an unknown parent, and `"static": true` on an instance that is carried along.
std::vector<Attachment> read_hierarchy(Json::Children instances);

}  // namespace highvane::files
