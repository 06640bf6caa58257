#include "cli/cache_choice.h"

#include "measure/refuse.h"

#include <cstdlib>

namespace highvane::tools {
namespace {

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

/// Where this system keeps a user's caches, if it says.
std::optional<std::filesystem::path> users_caches() {
    const auto below = [](const char* variable, const char* folder) -> std::optional<std::filesystem::path> {
        const std::filesystem::path start = environment_variable(variable).value_or("");
        return start.is_absolute() ? std::optional(start / folder) : std::nullopt;
    };
#if defined(_WIN32)
    return below("LOCALAPPDATA", "");
#elif defined(__APPLE__)
    return below("HOME", "Library/Caches");
#else
    const auto chosen = below("XDG_CACHE_HOME", "");
    return chosen ? chosen : below("HOME", ".cache");
#endif
}

}  // namespace

Cache open_cache(const CacheChoice& choice, bool from_a_stranger) {
    const std::string place =
        choice.place.value_or(from_a_stranger ? "off" : environment_variable("HIGHVANE_CACHE").value_or("on"));
    const std::uint64_t most_bytes = std::uint64_t{choice.most_mib} << 20U;
    if (place == "off") return {};
    if (place == "on") {
        const auto caches = users_caches();
        return caches ? Cache(*caches / "highvane", most_bytes) : Cache();
    }
    std::error_code error;
    if (std::filesystem::exists(place, error) && !std::filesystem::is_directory(place, error))
        refuse("{}: {} is not a folder", choice.place ? "--cache" : "HIGHVANE_CACHE", place);
    return Cache(place, most_bytes);
}

}  // namespace highvane::tools
