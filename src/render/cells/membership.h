// Which rooms a box belongs to. It needs no device.
#pragma once

#include "render/cells/rooms.h"

namespace highvane::render {

/// The ground and what grows on it are never part of a cut-out cell.
enum class CutOuts : std::uint8_t { joined, ignored };

/// Each room that it shares volume with, and the outside if it sticks out of them all. In doubt, it has more.
std::vector<uint> rooms_around(const Rooms& rooms, const scene::State& scene, const scene::PlacedBox& placed,
                               CutOuts cut_outs);

/// Whether those rooms together leave any of it uncovered.
bool sticks_out(const scene::State& scene, const scene::PlacedBox& placed, std::span<const uint> rooms);

}  // namespace highvane::render
