// A camera, worked out for one view. Devices see the world from the eye's position, along the world's own axes.
#pragma once

#include <highvane/camera.h>

#include "core/math.h"

#include <array>

namespace highvane::scene {

struct Eye {
    /// @throws Error if the camera's values are not usable.
    Eye(const Camera& camera, const Space& space, Size view_size);

    glm::dvec3 position{};
    glm::dmat3 axes{};  ///< Right, up and backward.
    /// From those axes to Vulkan's clip space, with depth 1 at the near plane and 0 at the far one.
    glm::dmat4 projection{};
    double near_plane;
    double far_plane;
    Size size;
    LayerMask layers;

    [[nodiscard]] bool perspective() const { return projection[2][3] != 0; }
    [[nodiscard]] bool mirrored() const { return determinant(axes) < 0; }
    [[nodiscard]] glm::dvec3 forward() const { return -axes[2]; }
    [[nodiscard]] glm::dmat4 to_clip() const { return projection * glm::dmat4(transpose(axes)); }

    /// The point, along the eye's axes, that lies at `depth` and shows at `screen` (from -1 to 1).
    [[nodiscard]] glm::dvec3 point_at(glm::dvec2 screen, double depth) const;
    [[nodiscard]] std::array<glm::dvec3, 4> corners_at(double depth) const;
    /// Around what is seen between two depths, in opposite pairs. Their unit normals point inwards.
    [[nodiscard]] std::array<glm::dvec4, 6> planes(double from_depth, double to_depth) const;
    /// The distance along the view that a value in the depth buffer stands for.
    [[nodiscard]] double depth_of(double stored) const;
    /// From a layer's own space to the world.
    [[nodiscard]] glm::dmat4 anchor(DrawLayer layer, const Space& space) const;
};

/// All layers are seen from one place, each with its own lens and range of depth.
Eye eye_for(DrawLayer layer, Camera camera, const Space& space, Size size);

}  // namespace highvane::scene
