// Which cache a command uses.
#pragma once

#include <highvane/cache.h>

#include <cstdint>
#include <optional>
#include <string>

namespace highvane::tools {

struct CacheChoice {
    /// A folder, "on" for the user's, or "off". By default, what HIGHVANE_CACHE says, or else "on".
    std::optional<std::string> place{};
    std::uint32_t most_mib = Cache::default_bytes >> 20U;
};

/// An input from a stranger could be made to take another's key, so for such a one only `choice` can turn it on.
/// @throws Error if the place that was named is not a folder.
Cache open_cache(const CacheChoice& choice, bool from_a_stranger);

}  // namespace highvane::tools
