// An edit during which memory runs out changes nothing.
#include <highvane/streamer.h>

#include "embedding/support/bending_ball.h"
#include "faults/support/editor.h"
#include "faults/support/faults.h"
#include "faults/support/sampler.h"
#include "scene/state.h"

#include <iostream>

namespace highvane::test {
namespace {

/// Which things a scene has, who uses them, and those of their values that an edit writes in more than one step.
class Fingerprint {
public:
    explicit Fingerprint(const Scene& of) {
        // A pointer to such a class is also one to its first member.
        static_assert(std::is_standard_layout_v<Scene>);
        const scene::State& state = **reinterpret_cast<const std::shared_ptr<scene::State>*>(&of);
        const auto pools = [&](const auto&... pool) {
            (pool.for_each([&](auto id, const auto& value) {
                add_bytes(std::array{id.index, id.generation, static_cast<std::uint32_t>(pool.users(id))});
                add(value);
            }),
             ...);
        };
        pools(state.meshes, state.textures, state.materials, state.skeletons, state.clips, state.poses, state.models,
              state.instances, state.lights, state.terrains, state.scatters, state.waters, state.cells, state.portals,
              state.sprites.pool, state.emitters, state.regions, state.early);
        for (const scene::Links* links : {&state.children, &state.carried_lights, &state.sprites.children}) {
            for (const auto& [parent, child] : *links) add_bytes(std::array{parent, child});
        }
        state.sprites.pool.for_each(
            [&](SpriteId id, const auto&) { add_bytes(std::array{of.sprite(id).transform.position}); });
        add_bytes(std::array{state.dynamic_meshes.size(), state.dynamic_textures.size()});
    }

    bool operator==(const Fingerprint&) const = default;

private:
    void add_bytes(const auto& values) {
        bytes_.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
    }
    void add(const auto&) {}
    void add(const scene::SharedMesh& mesh) {
        add_bytes(mesh->positions);
        add_bytes(mesh->normals);
    }
    void add(const SharedImage& image) { add_bytes(image->bytes); }
    void add(const Instance& instance) { add_bytes(std::array{instance.transform.position}); }
    void add(const Light& light) { add_bytes(std::array{light.position}); }
    void add(const scene::StoredSprite& stored) { add_bytes(std::array{stored.sprite.tint}); }
    void add(const scene::Land& land) {
        add_bytes(land.terrain.heights);
        add_bytes(land.terrain.colors);
        add_bytes(land.terrain.holes);
    }

    std::string bytes_;
};

/// Fails each allocation of the call in its turn, and then lets it through. @returns how many there were.
std::size_t fail_each_allocation(const Scene& scene, const Editor::Call& call) {
    const Fingerprint before(scene);
    std::size_t spared = 0;
    for (; runs_out(spared, call); ++spared) {
        if (Fingerprint(scene) != before) throw std::logic_error("it changed at allocation " + std::to_string(spared));
    }
    return spared;
}

TEST(AFailedEdit, ChangesNothing) {
    std::size_t failures = 0;
    expect_no_leak([&] {
        Scene scene;
        Settings settings;
        Editor editor(scene, settings, seed(), 8,
                      [&](const Editor::Call& call) { failures += fail_each_allocation(scene, call); });
        for (std::size_t step = number_from_environment("HIGHVANE_EDITS", 150); step > 0; --step) editor.edit();
        editor.remove_all();
        EXPECT_EQ(Fingerprint(scene), Fingerprint(Scene()));
    });
    std::cout << failures << " failures were injected\n";
    EXPECT_GT(failures, 1000);
}

TEST(AFailedEdit, LeavesNoPartOfAModelAWorldOrARegion) {
    const World world = sampler_world();
    const PreparedWorld prepared(world);
    const PreparedModel model(bending_ball());
    Scene scene;
    EXPECT_GT(fail_each_allocation(scene, [&] { scene.add_world(world); }), 100);
    EXPECT_GT(fail_each_allocation(scene, [&] { scene.add_world(prepared); }), 100);
    EXPECT_GT(fail_each_allocation(scene, [&] { scene.add_model(model); }), 10);
    EXPECT_GT(fail_each_allocation(scene, [&] { scene.add_model(model.data()); }), 10);

    RegionId region;
    EXPECT_GT(fail_each_allocation(scene, [&] { region = scene.add_region(prepared); }), 100);
    EXPECT_GT(fail_each_allocation(scene, [&] { scene.remove(region); }), 0);
    Streamer streamer({{.load = [&] { return World(world); }, .distance = 10}});
    for (std::size_t spared = 0; runs_out(spared, [&] { streamer.settle(scene, {}); });) spared += 37;
    EXPECT_EQ(streamer.regions().size(), 1);
    EXPECT_EQ(scene.terrains().size(), 3);

    const RayQuery down{.ray = {{0.7, 9, 2}, {0, -1, 0}}};
    std::optional<RayHit> hit;
    EXPECT_GT(fail_each_allocation(scene, [&] { hit = scene.cast_ray(down); }), 10);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->position.y, 1.3, 1e-4);
}

}  // namespace
}  // namespace highvane::test
