#include "scene/rollback.h"

#include <tuple>

namespace highvane::scene {
namespace {

/// Each comes before those that it can use.
auto pools_of(const State& state) {
    return std::tie(state.early, state.emitters, state.sprites.pool, state.waters, state.scatters, state.terrains,
                    state.lights, state.instances, state.poses, state.portals, state.cells, state.models,
                    state.materials, state.textures, state.meshes, state.clips, state.skeletons);
}

}  // namespace

Moment moment_of(const State& state) {
    return std::apply([](const auto&... pool) { return std::array{pool.changes().now()...}; }, pools_of(state));
}

void remove_added_since(const Moment& moment, Scene& scene, State& state) {
    std::size_t next = 0;
    // The newest go first, and so children before their parents.
    const auto roll_back = [&](const auto& pool) {
        pool.changes().walk_back_to(moment.at(next++), [&](std::uint32_t slot) {
            const auto id = pool.id_at(slot);
            if (!id) return;
            if constexpr (requires { state.remove(id); }) {
                state.remove(id);
            } else {
                scene.remove(id);
            }
        });
    };
    std::apply([&](const auto&... pool) { (roll_back(pool), ...); }, pools_of(state));
}

}  // namespace highvane::scene
