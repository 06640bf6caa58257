// Holds what a scene's arriving regions will need, so that it is on the device by the time that they appear.
#pragma once

#include "render/impostors/impostors.h"

namespace highvane::render {

class Arrivals {
public:
    /// At the start of an update, before the stores upload.
    void take(gpu::Frame& frame, const Shot& shot, Geometry& geometry, Textures& textures, Impostors& impostors);
    /// At its end, when the regions that appeared hold their own.
    void let_go(gpu::Frame& frame, Geometry& geometry, Textures& textures);

private:
    using Held = std::variant<std::monostate, Geometry::Hold, Textures::Hold, ModelId>;

    std::vector<Held> held_;  ///< By slot.
    std::vector<Held> leaving_;
    scene::Cursor cursor_{};
};

}  // namespace highvane::render
