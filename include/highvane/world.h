// A whole world as plain data: what `load_world` returns and `Scene::add_world` takes. Y is up, and lengths are metres.
#pragma once

#include <highvane/camera.h>
#include <highvane/cells.h>
#include <highvane/instance.h>
#include <highvane/landscape.h>
#include <highvane/lighting.h>
#include <highvane/model.h>
#include <highvane/particles.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

struct WorldAnimation {
    std::size_t clip = 0;  ///< Into the model's clips.
    double offset = 0;     ///< How far into the clip it is at time 0, in seconds.
    float speed = 1;
    bool loop = true;
};

struct WorldInstance {
    std::size_t model = 0;  ///< Into World::models; it replaces `instance.model`.
    Instance instance{};
    std::optional<std::size_t> parent{};        ///< An earlier one of World::instances; it replaces `instance.parent`.
    std::optional<WorldAnimation> animation{};  ///< Gives it a pose of its own.
};

struct WorldLight {
    Light light{};
    std::optional<std::size_t> parent{};  ///< Into World::instances; it replaces `light.parent`.
};

struct WorldScatter {
    std::size_t model = 0;  ///< Into World::models; it replaces `scatter.model`.
    Scatter scatter{};
};

struct WorldSprite {
    SharedImage image{};  ///< It replaces `sprite.art.texture`.
    Sprite sprite{};
    std::optional<std::size_t> parent{};  ///< An earlier one of World::sprites; it replaces `sprite.parent`.
};

struct WorldEmitter {
    SharedImage image{};  ///< It replaces `emitter.art.texture`.
    Emitter emitter{};
};

struct World;

/// A world that is there only while the camera is near. A `Streamer` sees to that; `Scene::add_world` leaves it out.
struct StreamedWorld {
    /// Gives it, already in its place. It is called on another thread, each time that the camera comes near.
    std::function<World()> load{};
    Position position{};
    double distance = 0;  ///< It shows while the camera is within this of `position`.
    std::string name{};
};

struct World {
    std::vector<ModelData> models{};
    std::vector<WorldInstance> instances{};
    Lighting lighting{};
    std::vector<CameraPath> cameras{};  ///< In the file's order.
    /// What the loaders had to work around, one line each, those of the models included.
    std::vector<std::string> warnings{};
    std::vector<WorldLight> lights{};
    std::vector<Terrain> terrains{};
    std::vector<WorldScatter> scatters{};
    std::vector<Water> waters{};
    std::vector<Cell> cells{};
    std::vector<Portal> portals{};
    std::vector<WorldSprite> sprites{};
    std::vector<WorldEmitter> emitters{};
    std::vector<StreamedWorld> streamed{};

    /// How the world's portals, instances and lights name one of its cells.
    static constexpr CellId cell(std::size_t index) { return {static_cast<std::uint32_t>(index), 1}; }
};

}  // namespace highvane
