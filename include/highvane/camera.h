// Where a frame is seen from. A camera is a plain value, given anew with each frame. Lengths are in the scene's units.
#pragma once

#include <highvane/instance.h>
#include <highvane/math.h>

#include <optional>
#include <string>
#include <vector>

namespace highvane {

struct HIGHVANE_API Camera {
    Position position{0, 0, 0};
    Position target{0, 0, -1};
    std::optional<Vec3> up{};           ///< By default, the scene's up axis.
    float fov = 60;                     ///< Vertical, in degrees.
    std::optional<float> height{};      ///< Makes the camera orthographic, this tall.
    std::optional<float> near_plane{};  ///< By default, 10 cm.
    std::optional<float> far_plane{};   ///< By default, 10 km.
    LayerMask layers = all_layers;

    /// The host's rigid world-to-eye matrix (looking along -Z, +Y up), in place of `position`, `target` and `up`.
    std::optional<Matrix> view{};
    /// The host's projection (+Y up; it may be off-centre), in place of `fov` and `height`. Its depth row is ignored,
    /// since conventions differ: `near_plane` and `far_plane` apply.
    std::optional<Matrix> projection{};
    /// For `DrawLayer::foreground`: vertical, in degrees. By default, it is seen through the same lens as the world.
    std::optional<float> foreground_fov{};

    /// A perspective camera that sees all of `bounds` from the front (+Z when Y is up), in a view of `size`.
    /// If they lie flat, it looks from a little above.
    static Camera framing(const Bounds& bounds, Size size, float fov = 45, const Space& space = {});

    /// From the near plane through a point of a view of `size`, given in pixels. Their centres are at halves.
    [[nodiscard]] Ray ray_through(Vec2 point, Size size, const Space& space = {}) const;
};

struct CameraKey {
    double time = 0;  ///< In seconds.
    Position position{};
    Position target{};
};

/// A camera that moves in straight lines between its keys, and holds the first and the last.
struct HIGHVANE_API CameraPath {
    std::string name{};
    Camera camera{};                ///< With keys, they replace its position and target.
    std::vector<CameraKey> keys{};  ///< In order of time.

    [[nodiscard]] Camera at(double time) const;
    [[nodiscard]] double duration() const { return keys.empty() ? 0 : keys.back().time; }
};

}  // namespace highvane
