// How far two places on a skinned or morphed surface can come apart when it is posed.
#pragma once

#include "assets/mesh/motions.h"
#include "assets/mesh/triangle.h"

#include <map>

namespace highvane::assets::preparation {

/// A place on a triangle whose corners move.
struct Spot {
    Corners corners{};
    std::array<std::uint32_t, 3> motions{};
    glm::vec3 weights{};  ///< Barycentric.

    static Spot at(const glm::vec3& position, std::uint32_t motion) {
        return {{position, position, position}, {motion, motion, motion}, {1, 0, 0}};
    }
    [[nodiscard]] glm::vec3 position() const { return blend(weights, corners[0], corners[1], corners[2]); }
};

/// Holds a reference to the motions. For one thread at a time.
class Drift {
public:
    /// A length of 1 in `geometry` is `unit` long in the mesh.
    Drift(const Motions& motions, const Geometry& geometry, double unit);

    [[nodiscard]] bool any() const { return motions_->any(); }

    /// What a pose may add to the distance between the two, with every morph weight from -1 to 1 and joints bent by up
    /// to a right angle. The joints' share is an estimate, as their pivots are unknown.
    [[nodiscard]] float between(const Spot& first, const Spot& second) const;

private:
    /// The part of the surface that a joint moves. The pivot is taken to be at about its radius.
    struct Region {
        glm::vec3 center{};
        float radius = 0;
    };

    /// How much more a joint pulls on one spot than on the other.
    struct Pull {
        std::uint32_t joint = 0;
        float weight = 0;
        /// A triangle stays flat where the surface that it stands for curves, even if their weights are equal.
        glm::vec3 moment{};
    };

    void add_pulls(const Spot& spot, float sign) const;
    [[nodiscard]] float by_joints(const Spot& first, const Spot& second) const;
    [[nodiscard]] float by_targets(const Spot& first, const Spot& second) const;

    const Motions* motions_;
    double unit_;
    std::map<std::uint32_t, Region> regions_;  // By joint.
    mutable std::vector<Pull> pulls_;
};

}  // namespace highvane::assets::preparation
