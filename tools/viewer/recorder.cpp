#include "viewer/recorder.h"

#include "measure/stage.h"

#include <algorithm>

namespace highvane::tools::viewer {

Recorder::Recorder(const Camera& camera)
    : path_{.name = "flown", .camera = camera, .keys = {{0, camera.position, camera.target}}} {
    path_.camera.up.reset();
}

void Recorder::add(const Camera& camera, double seconds) {
    Camera& lens = path_.camera;
    const bool same_kind = lens.height.has_value() == camera.height.has_value();
    // A plane that is not given has its default, which is a good one for a path too.
    lens.near_plane = same_kind ? std::min(lens.near_plane, camera.near_plane) : camera.near_plane;
    lens.far_plane = lens.far_plane && camera.far_plane ? std::max(lens.far_plane, camera.far_plane) : std::nullopt;
    lens.fov = camera.fov;
    lens.height = camera.height;

    std::vector<CameraKey>& keys = path_.keys;
    const CameraKey key{keys.back().time + seconds, camera.position, camera.target};
    const auto stands_at = [&](const CameraKey& other) {
        return other.position == key.position && other.target == key.target;
    };
    // Two keys make a pause of any length, and playback has no use for keys closer than its frames.
    if (keys.size() > 1) {
        const CameraKey& earlier = keys[keys.size() - 2];
        const bool pausing = stands_at(earlier) && stands_at(keys.back());
        if (pausing || keys.back().time - earlier.time < 1 / frames_per_second) keys.pop_back();
    }
    keys.push_back(key);
}

}  // namespace highvane::tools::viewer
