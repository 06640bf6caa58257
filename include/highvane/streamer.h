// Loads and retires worlds around the camera, each as a region of one scene.
//
//     auto world = highvane::load_world("island.world.json");
//     highvane::Streamer streamer(world.streamed);
//     scene.add_world(std::move(world));
//     streamer.settle(scene, camera.position);  // While the loading screen shows.
//     while (playing) {
//         streamer.update(scene, camera.position, renderer.settings());
//         renderer.render(scene, view, camera);
//     }
//
// Its calls count as uses of the scene, which must be the same each time. The eye is in that scene's space.
#pragma once

#include <highvane/cache.h>
#include <highvane/scene.h>
#include <highvane/settings.h>

#include <memory>
#include <string>
#include <vector>

namespace highvane {

namespace scene {
class Streams;
}

class HIGHVANE_API Streamer {
public:
    /// It prepares the worlds by way of `cache`.
    /// @throws Error for a world that lacks `load`, or has a position or a distance that is not usable.
    explicit Streamer(std::vector<StreamedWorld> worlds = {}, Cache cache = {});
    Streamer(Streamer&&) noexcept;
    Streamer& operator=(Streamer&&) noexcept;
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    /// Abandons the load that is under way. The regions stay in the scene, unless `clear` came first.
    ~Streamer();

    void add(StreamedWorld world);

    /// Call it once a frame. It never waits: worlds load on one other thread from 1.25 times their distance, nearest
    /// first, and are uploaded within `upload_budget_mib`. They appear at their distance, and retire past 1.4 times it.
    /// A world that fails to load gives a warning, and is tried again when the camera has left and come back.
    /// One that is still the parent of an instance of the host's gives a warning too, and retires once it is not.
    /// @returns whether all that should show does, or has failed.
    bool update(Scene& scene, const Position& eye, const Settings& settings);
    /// Waits, using all cores, until just the worlds that are within their distance show.
    /// @throws Error if one cannot be loaded.
    void settle(Scene& scene, const Position& eye);
    /// Retires them all, as before a change of map.
    void clear(Scene& scene);

    /// Of those that show, in the order that they were added.
    [[nodiscard]] std::vector<RegionId> regions() const;
    /// What the loads since the last call had to work around, and why any failed.
    std::vector<std::string> take_warnings();

private:
    std::unique_ptr<scene::Streams> streams_;
};

}  // namespace highvane
