#include "viewer/outlines.h"

#include "measure/vectors.h"

#include <algorithm>

namespace highvane::tools::viewer {
namespace {

constexpr Vec3 frustum_color{0, 1, 1};
constexpr Vec3 selection_color{1, 0.5F, 0};

/// `corner` gives each of the eight from whether it is at the far end of each of three axes.
std::vector<DebugLine> box_lines(Vec3 color, const auto& corner) {
    const auto at = [&](unsigned bits) {
        return position_of(corner(glm::dvec3(bits & 1U, bits >> 1U & 1U, bits >> 2U)));
    };
    std::vector<DebugLine> lines;
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) lines.push_back({at(bits), at(bits | axis), color, true});
        }
    }
    return lines;
}

std::vector<DebugLine> bone_lines(const Scene& scene, InstanceId id, double time) {
    const Instance& instance = scene.instance(id);
    const SkeletonId skeleton =
        instance.pose ? scene.pose(instance.pose).skeleton : scene.model(instance.model).skeleton;
    const auto at = [&](JointIndex joint) { return scene.joint_transform(id, joint, time).position; };
    std::vector<DebugLine> lines;
    for (JointIndex index = 0; const Joint& joint : scene.skeleton(skeleton).joints) {
        if (joint.parent) lines.push_back({at(*joint.parent), at(index), selection_color, true});
        ++index;
    }
    return lines;
}

}  // namespace

std::vector<DebugLine> frustum_lines(const Camera& camera, Size size, const Bounds& bounds) {
    const double reach = reach_over(bounds, camera.position);
    const double depth = camera.far_plane ? std::min<double>(*camera.far_plane, reach) : reach;
    const glm::dvec3 forward = glm::normalize(vector_of(camera.target) - vector_of(camera.position));
    return box_lines(frustum_color, [&](const glm::dvec3& ends) {
        const Ray ray = camera.ray_through(
            {static_cast<float>(ends.x * size.width), static_cast<float>(ends.y * size.height)}, size);
        const glm::dvec3 direction = vector_of(ray.direction);
        const double near_depth = glm::dot(vector_of(ray.origin) - vector_of(camera.position), forward);
        return vector_of(ray.origin) + direction * (ends.z * (depth - near_depth) / glm::dot(direction, forward));
    });
}

std::vector<DebugLine> selection_lines(const Scene& scene, const Selection& selection, double time) {
    const InstanceId id = selection.hit.instance;
    if (!id) return {};
    const Model& model = scene.model(scene.instance(id).model);
    const Part& part = model.parts[selection.hit.part];
    if (part.rigging.skin) return bone_lines(scene, id, time);
    const glm::dmat4 carrier = part.rigging.joint ? matrix_of(scene.joint_transform(id, *part.rigging.joint, time))
                                                  : matrix_of(scene.world_transform(id, time)) * matrix_of(model.root);
    const glm::dmat4 to_world = carrier * matrix_of(part.transform);
    const Bounds& box = selection.mesh_bounds;
    return box_lines(selection_color, [&](const glm::dvec3& ends) {
        return glm::dvec3(to_world * glm::dvec4(glm::mix(vector_of(box.min), vector_of(box.max), ends), 1));
    });
}

}  // namespace highvane::tools::viewer
