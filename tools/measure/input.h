// From a command's INPUT and camera options to a world and the path that it is seen along.
#pragma once

#include <highvane/files.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace highvane::tools {

struct InputOptions {
    std::string name{};  ///< A file, or "demo:" and the name of a built-in world.
    LoadOptions load{};
    std::optional<std::filesystem::path> environment{};  ///< An image that replaces all of the input's light.
    bool environment_background = false;
    std::optional<std::filesystem::path> cameras{};  ///< A world file whose cameras replace those of the input.
};

World load_input(const InputOptions& options);

inline constexpr float least_fov = 0.01F, most_fov = 179;

/// `eye`, `target` and `fov` each replace that part of the chosen camera.
struct CameraOptions {
    std::optional<std::string> name{};  ///< By default the first, else one that frames the input.
    std::optional<Position> eye{};
    std::optional<Position> target{};
    std::optional<float> fov{};
};

/// The one of `cameras` that `options` names, if there is any.
/// @throws Error for an unknown name.
std::optional<CameraPath> find_camera(std::span<const CameraPath> cameras, const CameraOptions& options);

/// A camera that frames `bounds`, whose depth range also holds them as seen from `options.eye`.
CameraPath framing_camera(const Bounds& bounds, Size size, const CameraOptions& options);

/// Applies the eye, target and field of view that `options` has.
CameraPath adjusted(CameraPath path, const CameraOptions& options);

}  // namespace highvane::tools
