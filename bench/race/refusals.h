// What the peer cannot draw. A race in which it left something out would not be of the same work.
#pragma once

#include <highvane/world.h>

#include <string_view>

namespace highvane::race {

/// @throws Error that begins with `input`, and names each kind of thing that the peer cannot draw.
void refuse_what_the_peer_lacks(const World& world, const Camera& camera, std::string_view input);

}  // namespace highvane::race
