// Assets with their slow work done: chunks, levels of detail, tangents and mip levels. A renderer does that work itself
// when it first meets an asset, and the frame waits. A game does it on another thread instead:
//
//     auto loading = std::async([] { return highvane::PreparedModel(highvane::load_gltf("house.glb")); });
//     ...
//     const auto house = scene.add_model(loading.get());  // The next frame has only to upload it.
//
// The first renderer to draw the scene takes the results. They are made for `Lighting::classic` if a world has that.
#pragma once

#include <highvane/cache.h>
#include <highvane/world.h>

#include <functional>
#include <memory>

namespace highvane {

namespace scene {
struct Preparation;
}

/// Told the share of the work that is done, one call at a time, on the threads that do it. What it throws ends the
/// work.
using Progress = std::function<void(float share)>;

class HIGHVANE_API PreparedModel {
public:
    /// Any thread may call it, and it uses all cores. @throws Error for a bad mesh or image.
    explicit PreparedModel(ModelData data, const Progress& progress = {}, const Cache& cache = {});

    [[nodiscard]] const ModelData& data() const { return data_; }

private:
    friend class Scene;
    ModelData data_;
    std::shared_ptr<const scene::Preparation> preparation_;
};

class HIGHVANE_API PreparedWorld {
public:
    /// Any thread may call it, and it uses all cores. @throws Error for a bad mesh or image.
    explicit PreparedWorld(World world, const Progress& progress = {}, const Cache& cache = {});

    [[nodiscard]] const World& world() const { return world_; }

private:
    friend class Scene;
    World world_;
    std::shared_ptr<const scene::Preparation> preparation_;
};

}  // namespace highvane
