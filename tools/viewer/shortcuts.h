// The keys that do something once. The keyboard, the HUD's buttons and its help all read this table.
#pragma once

#include "viewer/input.h"

#include <span>
#include <string>

namespace highvane::tools::viewer {

class Session;

struct Shortcut {
    Key key;
    const char* meaning;
    void (*act)(Session&);
};

std::span<const Shortcut> shortcuts();
/// Null if the key does nothing.
const Shortcut* shortcut_for(Key key);
std::string key_name(Key key);

}  // namespace highvane::tools::viewer
