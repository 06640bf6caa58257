// The worlds that are built into the program. They are made in code, and are the same on every run.
#pragma once

#include <highvane/world.h>

#include <string_view>

namespace highvane::tools {

inline constexpr std::string_view demo_prefix = "demo:";

/// `name` includes the prefix.
/// @throws Error for an unknown name, with the known ones.
World demo_world(std::string_view name);

}  // namespace highvane::tools
