#include <highvane/camera.h>

#include "core/math.h"

#include <algorithm>

namespace highvane {

Camera Camera::framing(const Bounds& bounds, Size size, float fov, const Space& space) {
    const WorldBox box{to_glm(bounds.min), to_glm(bounds.max)};
    const double radius = box.min == box.max ? space.units_per_metre : glm::length(box.extent());
    const double narrowing = size.width < size.height ? static_cast<double>(size.width) / size.height : 1;
    const double half_angle = std::atan(std::tan(glm::radians<double>(fov) / 2) * narrowing);
    const double distance = radius / std::sin(half_angle);
    // A floor or a landscape would show as a line from straight ahead, so it is seen from a little above.
    const glm::dvec3 ahead = glm::cross(glm::dvec3(1, 0, 0), up_vector(space));
    const bool lies_flat = dot(box.extent(), up_vector(space)) * 4 < std::abs(dot(box.extent(), ahead));
    const glm::dvec3 front = normalize(ahead + up_vector(space) * (lies_flat ? 0.6 : 0));
    return {.position = from_glm(box.center() + front * distance),
            .target = from_glm(box.center()),
            .fov = fov,
            .near_plane = static_cast<float>(std::max(distance - radius, radius / 100) / 2),
            .far_plane = static_cast<float>(distance + 2 * radius)};
}

Camera CameraPath::at(double time) const {
    Camera result = camera;
    if (keys.empty()) return result;
    const auto after = std::ranges::upper_bound(keys, time, {}, &CameraKey::time);
    const CameraKey& from = after == keys.begin() ? keys.front() : *std::prev(after);
    const CameraKey& to = after == keys.end() ? keys.back() : *after;
    const double share = to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    result.position = from_glm(glm::mix(to_glm(from.position), to_glm(to.position), share));
    result.target = from_glm(glm::mix(to_glm(from.target), to_glm(to.target), share));
    // At the instant when it passes through its target, it keeps looking the way that it did.
    if (result.position == result.target)
        result.target = from_glm(to_glm(result.position) + to_glm(from.target) - to_glm(from.position));
    return result;
}

}  // namespace highvane
