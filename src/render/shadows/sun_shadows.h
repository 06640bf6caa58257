// A view's sun shadow maps. With `shadow_cache`, fixed casters are drawn once into maps that scroll with the camera,
// and moving ones go on top of a copy.
#pragma once

#include "render/shadows/cascade_cache.h"
#include "render/visibility/visibility.h"

#include <memory>

namespace highvane::render {

class SunShadows {
public:
    /// Works out what the maps lack. @returns the casters that `draw` will ask `Visibility` for, in that order.
    std::vector<CasterQuery> plan(const Shot& shot, const Tables& tables, const Cascades& cascades);

    struct Inputs {
        const Tables& tables;
        const gpu::Buffer& constants;
        const Visibility& visibility;
    };
    void draw(gpu::Frame& frame, const Shot& shot, const Cascades& cascades, const Inputs& inputs);

    /// A layer for each cascade. Empty if the sun casts no shadow.
    [[nodiscard]] const gpu::Texture& maps() const { return movers_on_top_ ? copy_ : kept_; }

private:
    /// What kept casters depend on, besides their grid and the edits to the scene.
    struct Conditions {
        Settings settings;
        LayerMask layers = 0;
        std::shared_ptr<const Disturbances> disturbances;
        bool operator==(const Conditions&) const = default;
    };

    void scroll(gpu::Frame& frame, std::uint32_t tile);

    Conditions conditions_;
    Disturbances::Moment seen_{};
    std::array<CascadeCache, max_cascades> caches_;
    std::vector<MapUpdate> updates_;
    bool movers_on_top_ = false;
    gpu::Texture kept_;
    gpu::Texture copy_;
};

}  // namespace highvane::render
