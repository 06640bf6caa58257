#include "core/polygon.h"

#include <highvane/cells.h>

#include "core/fail.h"

namespace highvane {

glm::dvec4 plane_of_portal(std::span<const Position> corners) {
    // Of its size. Corners that were rounded to a centimetre pass.
    constexpr double slack_share = 4e-3;
    if (corners.size() < 3 || corners.size() > max_portal_corners)
        fail("it has {} corners, and must have from 3 to {}", corners.size(), max_portal_corners);
    const auto corner = [&](std::size_t index) { return to_glm(corners[index % corners.size()]) - to_glm(corners[0]); };
    glm::dvec3 area(0);
    glm::dvec3 middle(0);
    double size = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        area += cross(corner(index), corner(index + 1));
        middle += corner(index) / static_cast<double>(corners.size());
        size = std::max(size, length(corner(index)));
    }
    if (!(length(area) > size * size * 1e-9) || !is_finite(area))
        fail("it is not convex: its corners cross over, or lie in one line");
    const glm::dvec3 normal = normalize(area);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const double off = std::abs(dot(corner(index) - middle, normal));
        if (off > size * slack_share) fail("it is not flat: corner {} lies {:.3g} off its plane", index, off);
    }
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const glm::dvec3 inward = cross(normal, corner(index + 1) - corner(index));
        for (std::size_t other = 0; other < corners.size(); ++other) {
            if (dot(corner(other) - corner(index), inward) < -length(inward) * size * slack_share)
                fail("it is not convex: corner {} lies beyond the side that starts at corner {}", other, index);
        }
    }
    return {normal, -dot(normal, middle + to_glm(corners[0]))};
}

}  // namespace highvane
