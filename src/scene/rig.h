// A model's rigged parts, bound to the skeleton that moves them. It gives their matrices and bounds in any pose.
#pragma once

#include "scene/poses.h"

#include <functional>
#include <span>
#include <vector>

namespace highvane::scene {

/// All that bounding a posed mesh needs to know of it.
struct MeshExtents {
    MeshExtents() = default;
    explicit MeshExtents(const Mesh& mesh);

    Box box;
    std::vector<std::pair<std::uint32_t, Box>> by_joint;  ///< Around the vertices that each joint has a say in.
    std::vector<float> morph_reaches;                     ///< The furthest that each target moves a vertex.
};

struct PosedShape {
    glm::mat4 matrix{1};  ///< To the skeleton's space. For a skinned part, its palette has done that.
    Box box;              ///< Around the posed mesh, before `matrix`.
    float stretch = 1;    ///< The most that any length of the mesh has grown, `matrix` included.
    std::span<const float> weights;
};

/// Keep one around: its vectors are reused.
struct RigPose {
    Posture posture;
    std::vector<glm::mat4> palette;  ///< Of all skins, in turn. Joints that move no vertex are left as they were.
    std::vector<PosedShape> shapes;  ///< For each of the rig's parts.
};

class Rig {
public:
    struct RiggedPart {
        std::size_t index = 0;  ///< Into the model's parts.
        MeshExtents extents;
        glm::mat4 transform{1};
        std::optional<JointIndex> joint{};
        std::optional<std::size_t> first_matrix{};  ///< In the palette, if it is skinned.
        std::optional<std::uint32_t> first_weight{};
        std::vector<float> own_weights{};  ///< If the skeleton is not the model's, whose weights are other ones.
        bool mirrored = false;             ///< At rest.
    };

    /// `extents` gives those of the mesh of a part.
    Rig(const State& state, const Model& model, SkeletonId skeleton,
        const std::function<MeshExtents(std::size_t)>& extents);

    void pose(const State& state, const Pose& pose, double time, RigPose& result) const;
    /// Around all parts at all times, in the skeleton's space.
    [[nodiscard]] Box reach(const State& state, const Pose& pose) const;

    [[nodiscard]] std::span<const RiggedPart> parts() const { return parts_; }
    [[nodiscard]] std::size_t palette_size() const { return palette_.size(); }

private:
    struct PaletteEntry {
        std::optional<JointIndex> joint;
        glm::mat4 inverse_bind{1};
        bool used = false;
    };

    std::vector<RiggedPart> parts_;
    std::vector<PaletteEntry> palette_;
    JointSet wanted_;
};

/// The joint of `skeleton` that stands for a joint of the model's own.
std::optional<JointIndex> matching_joint(const State& state, const Model& model, SkeletonId skeleton, JointIndex joint);

/// The instance's pose, or the rest of its model's skeleton. Its skeleton is empty if there is neither.
Pose pose_or_rest(const State& state, const Instance& instance);

}  // namespace highvane::scene
