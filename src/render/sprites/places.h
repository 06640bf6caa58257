// From where a scene has its sprites to where the device has.
#pragma once

#include "render/sprites/rows.h"
#include "scene/state.h"

#include <span>

namespace highvane::render {

/// For neighbouring slots from `first` on. It only writes to `places`, and uses all cores if they are many.
void place_sprites(const scene::State& scene, std::uint32_t first, std::span<SpritePlace> places);

}  // namespace highvane::render
