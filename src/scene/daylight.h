// What a time of day makes of a scene's lighting.
#pragma once

#include <highvane/lighting.h>

#include "core/math.h"

namespace highvane::scene {

/// Directions are in the world, and colours are radiances.
struct SkyLook {
    glm::vec3 toward_sun{};  ///< The moon is full, and so lies opposite.
    glm::vec3 zenith{};
    glm::vec3 horizon{};
    glm::vec3 glow{};  ///< Around the sun.
    glm::vec3 cloud_light{};
    glm::vec3 cloud_shade{};
    float night = 0;  ///< How well the moon and the stars show.
    float overcast = 0;
};

struct Daylight {
    Lighting lighting;  ///< With all that its Sky gives filled in.
    SkyLook sky;
};

Daylight daylight_at(const Lighting& lighting, const Space& space, double time);

}  // namespace highvane::scene
