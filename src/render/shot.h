// All that one frame's picture depends on.
#pragma once

#include <highvane/renderer.h>

#include "gpu/resources.h"
#include "scene/eye.h"
#include "scene/state.h"

namespace highvane::render {

using scene::Eye;

/// A view's picture that stands in for a texture.
struct Feed {
    TextureId texture;
    const gpu::Texture* picture;
    std::uint64_t frame;  ///< That drew it.
};

struct Shot {
    const scene::State& scene;
    const Settings& settings;
    const Camera& camera;
    Eye eye;
    Eye culling_eye;  ///< Another only if culling is frozen.
    double time;
    FrameExtras extras{};
    std::span<const Feed> feeds{};

    /// As culling sees it.
    [[nodiscard]] Shot culling() const { return through(culling_eye); }
    /// For the background or the foreground.
    [[nodiscard]] Shot of(DrawLayer layer) const {
        return through(scene::eye_for(layer, camera, scene.space, eye.size));
    }
    [[nodiscard]] Shot through(const Eye& other) const {
        return {scene, settings, camera, other, other, time, extras, feeds};
    }

    /// The sun, if it shines.
    [[nodiscard]] const Sun* sun() const {
        return scene.lighting.sun && scene.lighting.source != LightSource::environment ? &*scene.lighting.sun : nullptr;
    }
    [[nodiscard]] bool environment_lit() const {
        return scene.lighting.environment && scene.lighting.source != LightSource::scene;
    }
};

}  // namespace highvane::render
