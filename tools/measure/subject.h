// An input as a scene, with the cameras that it can be seen through. It needs no device.
#pragma once

#include <highvane/streamer.h>

#include "measure/input.h"

#include <functional>
#include <string>
#include <vector>

namespace highvane::tools {

using Warn = std::function<void(const std::string&)>;

struct Subject {
    Scene scene = Scene();
    std::vector<InstanceId> instances{};  ///< In the input's order.
    std::vector<CameraPath> cameras{};    ///< The input's own.
    CameraPath camera{};                  ///< The one that the options ask for.
    double motion = 0;                    ///< The seconds that its longest clip or path of keys takes.
    Streamer streamer = Streamer();
};

/// A camera that has to frame the input does so for a view of `size`. `preparing` is as for `add_input`.
Subject load_subject(const InputOptions& input, const CameraOptions& options, Size size, const Warn& warn,
                     const Progress& preparing = {});

/// Adds `world` to `scene`, passes its warnings on, and puts `name` in front of any Error.
/// With `preparing`, it also does the slow work on meshes and images that is otherwise left to the renderer.
std::vector<InstanceId> add_input(Scene& scene, World world, const std::string& name, const Warn& warn,
                                  const Progress& preparing = {}, const Cache& cache = {});

/// Around all that the scene shows at a few moments of its motion.
Bounds bounds_during(const Scene& scene, double duration);

/// The input's own, and then those of the streamed worlds that show.
std::vector<InstanceId> instances_now(const Subject& subject);

Position eye_of(const Camera& camera);

/// In seconds.
double length_of(const Clip& clip);

}  // namespace highvane::tools
