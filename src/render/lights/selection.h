// The lights that a frame deals with: the groups in view, and the few that cast shadows.
#pragma once

#include "render/tables/tables.h"

#include <vector>

namespace highvane::render {

struct CastingLight {
    std::uint32_t light;
    float strength;  ///< It falls to 0 as the light is about to lose its place to another.
};

struct LightSelection {
    bool any = false;        ///< Whether the scene has any light that shines, in view or not.
    bool any_casts = false;  ///< The same for lights that could be given a shadow.
    Lens lens{};
    std::vector<const GroupNode*> groups;
    std::vector<CastingLight> casting;
    std::vector<std::uint32_t> nearby;  ///< Of the plain ones, those that cover the most of the view.
    /// Roughly how many lights lie along the ray through a pixel.
    float depth_in_lights = 0;
};

/// It goes by the camera alone, and never by what was hidden, so that no shortcut changes which lights cast.
LightSelection select_lights(const Shot& shot, const Tables& tables);

}  // namespace highvane::render
