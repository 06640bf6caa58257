// The viewer's camera. It follows a path exactly until the user steers it, and is then free, with +Y up.
#pragma once

#include <highvane/camera.h>

#include <cstdint>
#include <optional>

namespace highvane::tools::viewer {

/// Drags are in heights of the view, to the right and down.
struct Steering {
    Vec2 orbit{};
    Vec2 look{};
    Vec2 pan{};
    float wheel = 0;  ///< Zooms in orbit, and changes the speed in flight.
    Vec3 travel{};    ///< Seconds of moving right, up and forward.
    bool operator==(const Steering&) const = default;
};

class Pilot {
public:
    enum class Mode : std::uint8_t { orbit, fly };

    Mode mode = Mode::orbit;
    float speed = 1;  ///< In flight, in metres a second.

    /// For a new input: it flies if the path starts inside `bounds`, and otherwise orbits.
    void start(CameraPath path, const Bounds& bounds);
    /// Its depth range holds these while it is free.
    void set_bounds(const Bounds& bounds);

    void follow(CameraPath path);
    [[nodiscard]] const std::optional<CameraPath>& path() const { return path_; }
    /// Moves along the path, if it follows one, and starts it again after its end.
    void advance(double time);

    void steer(const Steering& steering);
    /// Turns towards `target`, and makes it the centre of the orbit.
    void look_at(const Position& target);
    void set_fov(float degrees);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

private:
    void place(const Position& position, const Position& target);

    Camera camera_;
    Camera lens_;  ///< As it was last given, before its planes were moved.
    std::optional<CameraPath> path_;
    Bounds bounds_;
};

/// `time` within a loop of `length` seconds, whose end still counts as the first time round.
double looped(double time, double length);

}  // namespace highvane::tools::viewer
