// Reading clips: a track's value at a time, and the range that it stays within.
#pragma once

#include <highvane/animation.h>

#include "core/math.h"

#include <vector>

namespace highvane::scene {

struct StoredClip {
    StoredClip() = default;
    /// Takes a clip that has been checked.
    explicit StoredClip(Clip source);

    Clip clip;
    float duration = 0;
    /// For each track, around every value that it takes. Those of rotations mean nothing.
    std::vector<Box> ranges;
};

/// A rotation comes out with unit length.
glm::vec4 sample(const Track& track, float time);

/// Along the shorter arc, at an even speed. Both have unit length.
glm::vec4 turn_towards(glm::vec4 from, glm::vec4 to, float share);

/// A rotation as a vector of unit length. One of length zero, which a cubic track can pass through, is no turn at all.
glm::vec4 unit_rotation(glm::vec4 rotation);

}  // namespace highvane::scene
