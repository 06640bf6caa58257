#include "core/math.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace highvane {

glm::dmat4 to_glm(const Matrix& matrix) {
    return glm::make_mat4(matrix.data());
}

glm::dmat4 to_glm(const Transform& transform) {
    const auto& [x, y, z, w] = transform.rotation;
    const glm::dquat rotation(w, x, y, z);
    // Not glm::normalize, which would hide a quaternion of length zero.
    const glm::dmat3 turn = glm::mat3_cast(rotation / glm::length(rotation));
    glm::dmat4 matrix(1);
    for (int column = 0; column < 3; ++column) {
        const glm::dvec3 scaled = glm::dvec3(to_glm(transform.scale)) * glm::dvec3(to_glm(transform.basis.at(column)));
        matrix[column] = glm::dvec4(turn * scaled, 0);
    }
    matrix[3] = glm::dvec4(to_glm(transform.position), 1);
    return matrix;
}

Transform from_glm(const glm::dmat4& matrix) {
    const auto column = [&](int index) { return from_glm(glm::vec3(matrix[index])); };
    return {.position = from_glm(glm::dvec3(matrix[3])), .basis = {column(0), column(1), column(2)}};
}

WorldBox transformed(const Box& box, const glm::dmat4& transform) {
    const glm::dvec3 center(transform * glm::dvec4(box.center(), 1));
    const glm::dvec3 half(box.extent());
    const glm::dvec3 extent(glm::abs(transform[0]) * half.x + glm::abs(transform[1]) * half.y +
                            glm::abs(transform[2]) * half.z);
    return {center - extent, center + extent};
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
