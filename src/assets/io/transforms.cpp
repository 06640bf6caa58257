#include "assets/io/transforms.h"

#include <glm/gtc/quaternion.hpp>

namespace highvane::files {
namespace {

/// Gives directions to the columns of length zero, at right angles to the others.
void complete_axes(glm::dmat3& axes) {
    const glm::dvec3 none(0);
    for (int i = 0; i < 3; ++i) {
        if (axes[i] != none) continue;
        const glm::dvec3 next = axes[(i + 1) % 3];
        const glm::dvec3 last = axes[(i + 2) % 3];
        glm::dvec3 axis = glm::cross(next, last);
        if (axis == none) {
            const glm::dvec3 known = next != none ? next : last;
            axis = glm::cross(known, std::abs(known.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
        }
        axes[i] = axis != none ? glm::normalize(axis) : glm::dvec3(1, 0, 0);
    }
}

}  // namespace

Transform without_basis(const Transform& transform) {
    if (transform.basis == Transform{}.basis) return transform;
    glm::dmat3 axes(to_glm(transform));
    glm::dvec3 scale(0);
    for (int i = 0; i < 3; ++i) {
        scale[i] = glm::length(axes[i]);
        if (scale[i] > 0) axes[i] /= scale[i];
    }
    complete_axes(axes);
    if (glm::determinant(axes) < 0) {
        scale.x = -scale.x;
        axes[0] = -axes[0];
    }
    const glm::quat turn(glm::normalize(glm::quat_cast(axes)));
    return {transform.position, {turn.x, turn.y, turn.z, turn.w}, from_glm(glm::vec3(scale))};
}

bool shears(const Transform& transform) {
    constexpr double rounding = 1e-3;
    const glm::dmat3 whole(to_glm(transform));
    const glm::dmat3 lost = whole - glm::dmat3(to_glm(without_basis(transform)));
    for (int i = 0; i < 3; ++i) {
        if (glm::length(lost[i]) > rounding * glm::length(whole[i])) return true;
    }
    return false;
}

std::optional<Vec3> turned(const glm::dmat4& matrix, Vec3 direction) {
    const glm::dvec3 along = glm::dmat3(matrix) * glm::dvec3(to_glm(direction));
    if (!std::isnormal(glm::length(along))) return std::nullopt;
    return from_glm(glm::vec3(glm::normalize(along)));
}

}  // namespace highvane::files
