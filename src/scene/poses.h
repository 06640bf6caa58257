// From a pose and a time to where the joints are, and from a pose alone to where they can ever be.
#pragma once

#include "scene/state.h"

#include <vector>

namespace highvane::scene {

struct LocalJoint {
    glm::vec3 translation;
    glm::vec4 rotation;
    glm::vec3 scale;
};

/// Keep one around: its vectors are reused.
struct Posture {
    std::vector<glm::mat4> joints;  ///< To the skeleton's own space.
    std::vector<float> weights;
    std::vector<LocalJoint> locals;
};

/// A flag for each joint. Those that are set include their ancestors.
using JointSet = std::vector<std::uint8_t>;

void add_with_ancestors(JointSet& set, const Skeleton& skeleton, JointIndex joint);

/// Works out the weights, and the joints in `wanted`.
void evaluate(const State& state, const Pose& pose, double time, const JointSet& wanted, Posture& posture);

/// Where a joint can be at any time, under any mix of a pose's clips.
struct JointReach {
    glm::mat4 frame{1};  ///< Its origin strays by at most `slack`. If it `swings`, only the origin means anything.
    float slack = 0;
    float scale = 1;  ///< The most that it stretches any length.
    bool swings = false;

    /// Around all places that a box in the joint's space can take.
    [[nodiscard]] Box around(const Box& box) const;
};

struct Reach {
    std::vector<JointReach> joints;
    std::vector<float> weights;  ///< The largest size of each.
};

Reach reach_of(const State& state, const Pose& pose);

}  // namespace highvane::scene
