// Levels of detail for leaf cards, which have no edges to collapse: neighbours merge into fewer, larger cards.
#pragma once

#include "assets/mesh/levels.h"

#include <span>

namespace highvane::assets::preparation {

/// A level for each of the rising pixel lengths at which enough more cards merge. None unless the chunk is mostly
/// cards: small, separate and roughly flat pieces. Its coordinates are near 1, and it neither bends nor morphs.
std::vector<Level> thin_cards(const Geometry& full, const std::vector<bool>& locked, std::span<const float> pixels);

}  // namespace highvane::assets::preparation
