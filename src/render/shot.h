// All that one frame's picture depends on.
#pragma once

#include <highvane/renderer.h>

#include "render/eye.h"
#include "scene/state.h"

namespace highvane::render {

struct Shot {
    const scene::State& scene;
    const Settings& settings;
    Eye eye;
    double time;
    std::span<const Transient> transients{};

    /// The sun, if it shines.
    [[nodiscard]] const Sun* sun() const {
        return scene.lighting.sun && scene.lighting.source != LightSource::environment ? &*scene.lighting.sun : nullptr;
    }
    [[nodiscard]] bool environment_lit() const {
        return scene.lighting.environment && scene.lighting.source != LightSource::scene;
    }
};

}  // namespace highvane::render
