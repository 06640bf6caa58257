// A view's sun shadow maps. With `shadow_cache`, fixed casters are drawn once into maps that scroll with the camera,
// and moving ones go on top of a copy.
#pragma once

#include "render/shadows/cascade_cache.h"
#include "render/shadows/caster_pass.h"

namespace highvane::render {

class SunShadows {
public:
    /// Works out what the maps lack, and adds those casters to `queries`.
    void plan(const Shot& shot, const Tables& tables, const Cascades& cascades, std::vector<CasterQuery>& queries);
    void draw(gpu::Frame& frame, const CasterInputs& inputs);

    /// A layer for each cascade. Empty if the sun casts no shadow.
    [[nodiscard]] const gpu::Texture& maps() const { return mover_layers_.empty() ? kept_ : copy_; }

private:
    void scroll(gpu::Frame& frame, std::uint32_t tile);

    CasterConditions conditions_;
    std::array<CascadeCache, max_cascades> caches_;
    std::vector<glm::ivec2> shifts_;  ///< For each cascade.
    std::vector<CasterLayer> kept_layers_;
    std::vector<CasterLayer> mover_layers_;
    gpu::Texture kept_;
    gpu::Texture copy_;
};

}  // namespace highvane::render
