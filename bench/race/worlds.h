// Dense worlds of about 10,000 instances, put together from the demos' pieces. They are the same on every run.
#pragma once

#include <highvane/world.h>

#include <string_view>

namespace highvane::race {

inline constexpr std::string_view dense_prefix = "dense:";

/// `name` includes the prefix.
/// @throws Error for an unknown name, with the known ones.
World dense_world(std::string_view name);

}  // namespace highvane::race
