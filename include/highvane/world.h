// A whole world as plain data: what `load_world` returns and `Scene::add_world` takes. Y is up, and lengths are metres.
#pragma once

#include <highvane/camera.h>
#include <highvane/instance.h>
#include <highvane/lighting.h>
#include <highvane/model.h>

#include <cstddef>
#include <string>
#include <vector>

namespace highvane {

struct WorldInstance {
    std::size_t model = 0;  ///< Into World::models; it replaces `instance.model`.
    Instance instance{};
};

struct World {
    std::vector<ModelData> models{};
    std::vector<WorldInstance> instances{};
    Lighting lighting{};
    std::vector<CameraPath> cameras{};  ///< In the file's order.
    /// What the loaders had to work around, one line each, those of the models included.
    std::vector<std::string> warnings{};
};

}  // namespace highvane
