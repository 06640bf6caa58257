#include "measure/input.h"

#include "demos/demos.h"
#include "measure/refuse.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace highvane::tools {
namespace {

constexpr float framing_fov = 45;

double distance(const Position& a, const Position& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

}  // namespace

World load_input(const InputOptions& options) {
    World world =
        options.name.starts_with(demo_prefix) ? demo_world(options.name) : load_world(options.name, options.load);
    // The user named these two, so they may lie outside the root.
    const LoadOptions named{.on_file = options.load.on_file, .cache = options.load.cache};
    if (options.cameras) {
        world.cameras = load_world(*options.cameras, named).cameras;
        if (world.cameras.empty()) refuse("--cameras: {} has no camera", options.cameras->string());
    }
    if (options.environment) {
        world.lighting.environment = {.image = std::make_shared<const Image>(load_image(*options.environment, named)),
                                      .background = options.environment_background};
        world.lighting.source = LightSource::environment;
    }
    return world;
}

std::optional<CameraPath> find_camera(std::span<const CameraPath> cameras, const CameraOptions& options) {
    if (!options.name) return cameras.empty() ? std::nullopt : std::optional(cameras.front());
    std::vector<std::string> names;
    for (const CameraPath& path : cameras) {
        if (path.name == *options.name) return path;
        names.push_back(fmt::format(R"("{}")", path.name));
    }
    if (names.empty()) names.emplace_back("none");
    refuse(R"(--camera: no camera is named "{}"; the input has {})", *options.name, fmt::join(names, ", "));
}

CameraPath framing_camera(const Bounds& bounds, Size size, const CameraOptions& options) {
    Camera camera = Camera::framing(bounds, size, options.fov.value_or(framing_fov));
    if (options.eye) {
        // The eye may be anywhere, inside the input too, so the framing's tight planes would clip.
        const double reach = distance(*options.eye, camera.target) + distance(bounds.min, bounds.max);
        camera.near_plane = reach < 100 && reach > 0 ? std::optional(static_cast<float>(reach / 1000)) : std::nullopt;
        camera.far_plane = static_cast<float>(reach + 1);
    }
    return {.camera = camera};
}

CameraPath adjusted(CameraPath path, const CameraOptions& options) {
    if (options.eye || options.target) {
        path.camera.position = options.eye.value_or(path.camera.position);
        path.camera.target = options.target.value_or(path.camera.target);
        path.camera.up.reset();
        path.camera.view.reset();
        for (CameraKey& key : path.keys) {
            key.position = options.eye.value_or(key.position);
            key.target = options.target.value_or(key.target);
        }
    }
    if (options.fov) {
        path.camera.fov = *options.fov;
        path.camera.height.reset();
        path.camera.projection.reset();
    }
    return path;
}

}  // namespace highvane::tools
