#include "viewer/pilot.h"

#include <highvane/error.h>

#include "measure/vectors.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

namespace highvane::tools::viewer {
namespace {

constexpr glm::dvec3 world_up{0, 1, 0};

/// `forward` after a drag. It stops short of straight up and down, where it would have no right-hand side.
glm::dvec3 turned(const glm::dvec3& forward, Vec2 drag, double radians_per_height) {
    constexpr double steepest = std::numbers::pi / 2 - 0.01;
    // Seen from straight above, the library puts -Z at the top of the picture.
    const bool upright = forward.x == 0 && forward.z == 0;
    const double yaw = (upright ? 0 : std::atan2(forward.x, -forward.z)) + drag.x * radians_per_height;
    const double pitch =
        std::clamp(std::asin(std::clamp(forward.y, -1.0, 1.0)) - drag.y * radians_per_height, -steepest, steepest);
    return {std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

/// Far enough out, the library refuses a camera. That should stop the user, and not end the viewer.
bool drawable(const Camera& camera) {
    try {
        std::ignore = camera.ray_through({}, {1, 1});
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

double looped(double time, double length) {
    return length > 0 && time > length ? std::fmod(time, length) : time;
}

void Pilot::start(CameraPath path, const Bounds& bounds) {
    constexpr double fastest_start = 15;
    bounds_ = bounds;
    follow(std::move(path));
    const glm::dvec3 eye = vector_of(camera_.position);
    mode = glm::clamp(eye, vector_of(bounds.min), vector_of(bounds.max)) == eye ? Mode::fly : Mode::orbit;
    speed = static_cast<float>(std::min(radius_of(bounds) / 2, fastest_start));
}

void Pilot::set_bounds(const Bounds& bounds) {
    bounds_ = bounds;
    // A camera that framed the old bounds has planes that would cut the new ones.
    if (!path_ || path_->name.empty()) place(camera_.position, camera_.target);
}

void Pilot::follow(CameraPath path) {
    camera_ = lens_ = path.at(0);
    path_ = std::move(path);
}

void Pilot::advance(double time) {
    if (path_) camera_ = path_->at(looped(time, path_->duration()));
}

void Pilot::steer(const Steering& steering) {
    constexpr double zoom_step = 0.85;
    constexpr double zoom_limit = 1e4;
    if (steering == Steering{}) return;
    const double radius = radius_of(bounds_);
    glm::dvec3 eye = vector_of(camera_.position);
    const glm::dvec3 target = vector_of(camera_.target);
    double range = glm::distance(eye, target);
    glm::dvec3 forward = turned((target - eye) / range, steering.orbit, std::numbers::pi);

    const double zoom = std::pow(zoom_step, steering.wheel);
    const auto scaled = [&](double length, double factor) {
        return factor == 1 ? length : std::clamp(length * factor, radius / zoom_limit, radius * zoom_limit);
    };
    if (camera_.height) {
        camera_.height = static_cast<float>(scaled(*camera_.height, zoom));
    } else if (mode == Mode::orbit) {
        range = scaled(range, zoom);
    } else {
        speed = static_cast<float>(scaled(speed, 1 / zoom));
    }
    eye = target - forward * range;

    const double fov = glm::radians(camera_.fov);
    forward = turned(forward, steering.look, 2 * fov);
    const glm::dvec3 right = glm::normalize(glm::cross(forward, world_up));
    // What lies at the target stays under the cursor.
    const double height = camera_.height ? *camera_.height : 2 * range * std::tan(fov / 2);
    eye += (glm::cross(right, forward) * double{steering.pan.y} - right * double{steering.pan.x}) * height;
    eye += glm::dmat3(right, world_up, forward) * vector_of(steering.travel) * (mode == Mode::fly ? speed : height);
    place(position_of(eye), position_of(eye + forward * range));
}

void Pilot::look_at(const Position& target) {
    place(camera_.position, target);
}

void Pilot::set_fov(float degrees) {
    camera_.fov = degrees;
    camera_.height.reset();
    if (lens_.height) lens_.near_plane.reset();
    place(camera_.position, camera_.target);
}

void Pilot::place(const Position& position, const Position& target) {
    constexpr float usual_near_plane = 0.1F;
    constexpr double furthest_near_plane = 0.25;
    Camera moved{
        .position = position, .target = target, .fov = camera_.fov, .height = camera_.height, .layers = camera_.layers};
    const double reach = reach_over(bounds_, position);
    const double range = glm::distance(vector_of(position), vector_of(target));
    const double near_plane = std::min({double{lens_.near_plane.value_or(usual_near_plane)}, furthest_near_plane,
                                        radius_of(bounds_) / 100, range / 4});
    moved.near_plane = static_cast<float>(near_plane);
    moved.far_plane = static_cast<float>(std::max(double{lens_.far_plane.value_or(0)}, reach * 1.01));
    if (!drawable(moved)) return;
    camera_ = moved;
    path_.reset();
}

}  // namespace highvane::tools::viewer
