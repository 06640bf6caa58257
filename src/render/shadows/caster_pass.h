// What all shadow maps have in common: drawing lists of casters into the layers of a texture.
#pragma once

#include "render/visibility/visibility.h"

#include <span>
#include <string_view>
#include <vector>

namespace highvane::render {

struct CasterInputs {
    const Shot& shot;
    const Tables& tables;
    const gpu::Buffer& constants;
    const Visibility& visibility;
};

struct CasterLayer {
    std::uint32_t layer = 0;
    std::size_t query = 0;  ///< Its place among those that `Visibility` was given.
    mat4 to_clip{1};
    bool afresh = true;  ///< If not, only `cleared` is cleared.
    std::vector<gpu::Rectangle> cleared{};
    gpu::Rectangle drawn{};
};

/// A layer with nothing to draw still makes sure of the pipelines.
void draw_casters(gpu::Frame& frame, std::string_view name, const gpu::Texture& maps,
                  std::span<const CasterLayer> layers, bool clamp_depth, const CasterInputs& inputs);

/// What kept casters depend on, besides their light and the edits to the scene.
class CasterConditions {
public:
    /// @returns where fixed casters have changed since the last call, or nothing if no map can be kept.
    std::optional<std::span<const WorldBox>> update(const Shot& shot, const Tables& tables, LayerMask layers);

private:
    Settings settings_;
    LayerMask layers_ = 0;
    std::shared_ptr<const Disturbances> disturbances_;
    Disturbances::Moment seen_{};
};

inline bool keeps_shadows(const Settings& settings) {
    return settings.shadow_cache && settings.static_scene;
}

}  // namespace highvane::render
