// Keeps account of which tiles of a cascade already hold all fixed casters. It needs no device.
#pragma once

#include "render/shadows/cascades.h"

#include <optional>
#include <span>

namespace highvane::render {

/// What brings a map up to date, in this order.
struct MapUpdate {
    glm::ivec2 shift{};  ///< How many tiles its contents move.
    TileMask cleared = TileMask::all();
    /// Every caster that touches these is drawn. It may spill into other tiles, where it is just as true.
    TileMask drawn;
};

class CascadeCache {
public:
    /// `disturbed` is where fixed casters changed since the last update.
    MapUpdate update(const Cascade& cascade, const glm::dvec3& eye, std::span<const WorldBox> disturbed);

private:
    MapGrid grid_;
    glm::i64vec2 corner_{};
    TileMask complete_;
};

}  // namespace highvane::render
