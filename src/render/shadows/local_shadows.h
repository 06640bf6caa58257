// A view's shadow maps for point and spot lights: an atlas with six layers for each light that casts. A light keeps
// its maps until it, or something in its range, changes.
#pragma once

#include "render/lights/selection.h"
#include "render/shadows/caster_pass.h"
#include "render/uniforms.h"

#include <vector>

namespace highvane::render {

class LocalShadows {
public:
    /// Works out which maps must be drawn, and adds their casters to `queries`.
    void plan(const Shot& shot, const Tables& tables, const LightSelection& lights, std::vector<CasterQuery>& queries);
    void draw(gpu::Frame& frame, const CasterInputs& inputs);

    /// Sets what pixels need to read the maps.
    void describe(LocalLightConstants& constants) const;
    [[nodiscard]] std::span<const LightShadow> shadows() const { return shadows_; }
    /// Empty if no light can cast.
    [[nodiscard]] const gpu::Texture& maps() const { return maps_; }

private:
    struct Slot {
        std::uint32_t light = no_index;
        WorldBox reach;
        std::size_t contents = 0;  ///< A hash of the light's shape and of the movers in its range.
    };

    std::size_t slot_for(std::uint32_t light, const LightSelection& lights) const;
    void add_maps(const Shot& shot, const Tables& tables, const LightShadow& shadow, std::vector<CasterQuery>& queries);

    CasterConditions conditions_;
    std::vector<Slot> slots_;
    std::vector<LightShadow> shadows_;
    std::vector<CasterLayer> layers_;
    std::uint32_t side_ = 0;
    float near_ = 0;
    gpu::Texture maps_;
};

}  // namespace highvane::render
