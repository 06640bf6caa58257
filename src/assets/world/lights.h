// The local lights of a world: those that its file lists, and those that come with its models.
#pragma once

#include "assets/io/json.h"

#include <highvane/world.h>

namespace highvane::files {

/// Calls `work`, and adds the name of the light `json` to any error from it.
template <class Work>
decltype(auto) naming_light(const Json& json, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (json.type() != Json::Type::object || json["name"].type() != Json::Type::string) throw;
        fail("{} (the light {})", error.what(), quote(json["name"].string()));
    }
}

/// All but what it hangs on.
Light read_light(const Json& json);

/// Refuses a total that is past the limit. The caller adds the place to the error.
void check_light_count(std::uint64_t count);

/// What a copy of the light takes.
inline std::uint64_t light_bytes(const Light& light) {
    return sizeof(WorldLight) + light.name.size();
}

/// Gives each instance the lights of its model, as children. The caller adds the place to an error.
void add_model_lights(World& world, Budget& budget);

}  // namespace highvane::files
