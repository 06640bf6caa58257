// Makes a camera path of where the camera has been.
#pragma once

#include <highvane/camera.h>

namespace highvane::tools::viewer {

class Recorder {
public:
    explicit Recorder(const Camera& camera);

    /// `seconds` have passed since the last call.
    void add(const Camera& camera, double seconds);
    /// It has the last lens, with a depth range that holds those of all the cameras.
    [[nodiscard]] const CameraPath& path() const { return path_; }

private:
    CameraPath path_;
};

}  // namespace highvane::tools::viewer
