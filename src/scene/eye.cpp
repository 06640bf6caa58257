#include "scene/eye.h"

#include "core/fail.h"
#include "scene/checks.h"

#include <glm/gtc/matrix_access.hpp>

namespace highvane::scene {
namespace {

constexpr double usual_near_metres = 0.1;
constexpr double usual_far_metres = 10000;

glm::dmat3 axes_towards(const Camera& camera, const Space& space) {
    const glm::dvec3 backward = normalize(to_glm(camera.position) - to_glm(camera.target));
    // Looking straight up or down, the top of the picture is what lies ahead of a camera that faces the front.
    const glm::dvec3 ahead = cross(up_vector(space), glm::dvec3(1, 0, 0));
    const glm::dvec3 wanted = camera.up ? normalize(glm::dvec3(to_glm(*camera.up))) : up_vector(space);
    glm::dvec3 right{};
    for (const glm::dvec3& up : {wanted, ahead, up_vector(space)}) {
        right = cross(up, backward);
        if (length(right) > 1e-9) break;
    }
    right = normalize(right);
    return {right, cross(backward, right), backward};
}

/// With +Y up, and a w that is either the depth or 1. The depth row is left to the caller.
glm::dmat4 lens_of(const Camera& camera, Size size) {
    glm::dmat4 lens(0);
    if (camera.projection) {
        lens = to_glm(*camera.projection);
        lens /= lens[2][3] != 0 ? -lens[2][3] : lens[3][3];
    } else {
        lens[1][1] = camera.height ? 2.0 / *camera.height : 1 / std::tan(glm::radians<double>(camera.fov) / 2);
        lens[0][0] = lens[1][1] * size.height / size.width;
        lens[2][3] = camera.height ? 0 : -1;
    }
    return row(lens, 3, lens[2][3] != 0 ? glm::dvec4(0, 0, -1, 0) : glm::dvec4(0, 0, 0, 1));
}

}  // namespace

Eye::Eye(const Camera& camera, const Space& space, Size view_size)
    : near_plane(camera.near_plane ? *camera.near_plane : usual_near_metres * space.units_per_metre),
      far_plane(camera.far_plane ? *camera.far_plane : usual_far_metres * space.units_per_metre),
      size(view_size),
      layers(camera.layers) {
    check(camera, space);
    if (camera.view) {
        const glm::dmat4 to_world = inverse(to_glm(*camera.view));
        position = to_world[3];
        for (int axis = 0; axis < 3; ++axis) axes[axis] = normalize(glm::dvec3(to_world[axis]));
    } else {
        position = to_glm(camera.position);
        axes = axes_towards(camera, space);
    }

    projection = lens_of(camera, size);
    if (perspective() && near_plane <= 0) fail("camera.near_plane is {:g}, and must be above 0", near_plane);
    if (near_plane >= far_plane) {
        fail("camera.near_plane is {:g}, and must be less than the far plane at {:g}", near_plane, far_plane);
    }
    const double depth_scale = (perspective() ? near_plane : 1) / (far_plane - near_plane);
    projection = row(projection, 1, -row(projection, 1));
    projection = row(projection, 2, glm::dvec4(0, 0, 1, far_plane) * depth_scale);
}

glm::dvec3 Eye::point_at(glm::dvec2 screen, double depth) const {
    const glm::dvec4 on_axis = projection * glm::dvec4(0, 0, -depth, 1);
    return {inverse(glm::dmat2(projection)) * (screen * on_axis.w - glm::dvec2(on_axis)), -depth};
}

std::array<glm::dvec3, 4> Eye::corners_at(double depth) const {
    return {point_at({-1, -1}, depth), point_at({1, -1}, depth), point_at({-1, 1}, depth), point_at({1, 1}, depth)};
}

std::array<glm::dvec4, 6> Eye::planes(double from_depth, double to_depth) const {
    const glm::dmat4 rows = transpose(to_clip());
    std::array planes{rows[3] + rows[0],
                      rows[3] - rows[0],
                      rows[3] + rows[1],
                      rows[3] - rows[1],
                      glm::dvec4(forward(), -from_depth),
                      glm::dvec4(-forward(), to_depth)};
    for (glm::dvec4& plane : planes) plane /= length(glm::dvec3(plane));
    return planes;
}

double Eye::depth_of(double stored) const {
    const double scaled = stored * (far_plane - near_plane);
    return perspective() ? near_plane * far_plane / (scaled + near_plane) : far_plane - scaled;
}

glm::dmat4 Eye::anchor(DrawLayer layer, const Space& space) const {
    glm::dmat4 matrix(1);
    if (layer == DrawLayer::world) return matrix;
    if (layer == DrawLayer::foreground) matrix = glm::dmat4(axes) * to_glm(Space{.up = space.up}.to({}));
    matrix[3] = {position, 1};
    return matrix;
}

Eye eye_for(DrawLayer layer, Camera camera, const Space& space, Size size) {
    constexpr double foreground_near_metres = 0.01;
    constexpr double foreground_far_metres = 100;
    constexpr double background_far_metres = 1e9;
    const auto see_between = [&](double near_metres, double far_metres) {
        camera.near_plane = static_cast<float>(near_metres * space.units_per_metre);
        camera.far_plane = static_cast<float>(far_metres * space.units_per_metre);
    };
    const auto see_through = [&](float fov) {
        camera.fov = fov;
        camera.height.reset();
        camera.projection.reset();
    };
    if (layer == DrawLayer::background) {
        // Parallel rays would show one spot of a sky.
        if (!Eye(camera, space, size).perspective()) see_through(Camera{}.fov);
        see_between(foreground_near_metres, background_far_metres);
    } else if (layer == DrawLayer::foreground) {
        if (camera.foreground_fov) see_through(*camera.foreground_fov);
        see_between(foreground_near_metres, foreground_far_metres);
    }
    return {camera, space, size};
}

}  // namespace highvane::scene

highvane::Ray highvane::Camera::ray_through(Vec2 point, Size size, const Space& space) const {
    if (size.width == 0 || size.height == 0) fail("a view of {}x{} has no pixels", size.width, size.height);
    const scene::Eye eye(*this, space, size);
    const glm::dvec2 screen = glm::dvec2(to_glm(point)) / glm::dvec2(size.width, size.height) * 2.0 - 1.0;
    const glm::dvec3 start = eye.axes * eye.point_at(screen, eye.near_plane);
    const glm::dvec3 end = eye.axes * eye.point_at(screen, eye.far_plane);
    return {from_glm(eye.position + start), from_glm(glm::vec3(normalize(end - start)))};
}
