#include "core/math.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace highvane {

glm::dmat4 to_glm(const Matrix& matrix) {
    return glm::make_mat4(matrix.data());
}

glm::dmat4 to_glm(const Transform& transform) {
    // Written out, since hosts move a hundred thousand of these in a frame.
    const double x = transform.rotation.x, y = transform.rotation.y, z = transform.rotation.z, w = transform.rotation.w;
    const double two = 2 / (x * x + y * y + z * z + w * w);
    const Vec3& scale = transform.scale;
    const glm::dvec3 right =
        glm::dvec3(1 - two * (y * y + z * z), two * (x * y + w * z), two * (x * z - w * y)) * double{scale.x};
    const glm::dvec3 up =
        glm::dvec3(two * (x * y - w * z), 1 - two * (x * x + z * z), two * (y * z + w * x)) * double{scale.y};
    const glm::dvec3 back =
        glm::dvec3(two * (x * z + w * y), two * (y * z - w * x), 1 - two * (x * x + y * y)) * double{scale.z};
    const auto column = [&](const Vec3& basis) {
        return glm::dvec4(right * double{basis.x} + up * double{basis.y} + back * double{basis.z}, 0);
    };
    return {column(transform.basis[0]), column(transform.basis[1]), column(transform.basis[2]),
            glm::dvec4(to_glm(transform.position), 1)};
}

Transform from_glm(const glm::dmat4& matrix) {
    const auto column = [&](int index) { return from_glm(glm::vec3(matrix[index])); };
    return {.position = from_glm(glm::dvec3(matrix[3])), .basis = {column(0), column(1), column(2)}};
}

Quaternion Quaternion::about(Vec3 axis, float degrees) {
    const glm::quat turn(glm::angleAxis(glm::radians<double>(degrees), glm::normalize(glm::dvec3(to_glm(axis)))));
    return {turn.x, turn.y, turn.z, turn.w};
}

Transform Transform::from_matrix(const Matrix& matrix) {
    return from_glm(to_glm(matrix));
}

Matrix Transform::matrix() const {
    const glm::dmat4 whole = to_glm(*this);
    Matrix result{};
    std::copy_n(glm::value_ptr(whole), result.size(), result.begin());
    return result;
}

Transform Space::to(const Space& other) const {
    const auto factor = static_cast<float>(other.units_per_metre / units_per_metre);
    Transform transform{.scale = {factor, factor, factor}};
    if (up != other.up) {
        const float sign = up == UpAxis::y ? 1 : -1;
        transform.basis = {{{1, 0, 0}, {0, 0, sign}, {0, -sign, 0}}};
    }
    return transform;
}

}  // namespace highvane
