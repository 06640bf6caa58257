// A view's sun shadow maps.
#pragma once

#include "render/shadows/cascades.h"
#include "render/visibility/visibility.h"

namespace highvane::render {

class SunShadows {
public:
    struct Inputs {
        const Tables& tables;
        const gpu::Buffer& constants;
        const Visibility& visibility;
    };
    void draw(gpu::Frame& frame, const Shot& shot, const Cascades& cascades, const Inputs& inputs);

    /// A layer for each cascade. Empty if the sun casts no shadow.
    [[nodiscard]] const gpu::Texture& maps() const { return maps_; }

private:
    gpu::Texture maps_;
};

}  // namespace highvane::render
