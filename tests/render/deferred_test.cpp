// Deferred lighting gives the picture that lighting each surface as it is drawn does.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

/// A village under many lamps, with a road that is not plain, and far beacons that glow.
struct LampLitVillage : Rig {
    explicit LampLitVillage(int lamps = 120) : Rig({.size = {320, 180}, .instance_ids = true}) {
        World world = village();
        cameras = world.cameras;
        for (int i = 0; i < lamps; ++i) {
            const int row = i / 10;
            world.lights.push_back(
                {{.position = {i % 10 * 12.0, 3, row * 9.0}, .color = {1, 0.5F, 0.2F}, .intensity = 30, .range = 9}});
        }
        scene.add_world(std::move(world));
        place(cube(), {.emissive = {0.2F, 0, 0.4F}}, {.position = {12, 0, 40}, .scale = {3, 0.1F, 30}});
        const ModelId beacon = model(ball(), {.emissive = {0, 2, 0}});
        for (int i = 0; i < 64; ++i) scene.add_instance({beacon, {.position = {i * 3.0, 14, 150}}, {3, 1, 0.2F}});
    }

    std::vector<CameraPath> cameras;
};

TEST(DeferredLighting, LightsEachPixelOnceAndKeepsThePictureAndTheInstances) {
    LampLitVillage rig;
    const CameraPath& street = rig.cameras.front();
    Camera plan = rig.cameras.back().at(0);
    plan.height = 150;
    for (const Camera& camera : {street.at(0), street.at(0.8), rig.cameras.back().at(0), plan}) {
        rig.settings().deferred_lighting = true;
        const Shown deferred = rig.draw(camera);
        const auto instances = rig.view.read_instances();
        rig.settings().deferred_lighting = false;
        const Shown forward = rig.draw(camera);
        EXPECT_EQ(deferred.pass("lighting").draw_calls, 1);
        EXPECT_EQ(forward.pass("lighting").draw_calls, 0);
        EXPECT_TRUE(same_picture(deferred.picture, forward.picture));
        EXPECT_TRUE(instances == rig.view.read_instances());
    }
}

TEST(DeferredLighting, ShowsNothingOfAnEarlierFrameOverAnUnderlay) {
    LampLitVillage rig;
    Material underlay = unlit({0, 0, 1, 1});
    underlay.priority = -1;
    rig.place(cube(), underlay, {.position = {12, 60, 300}, .scale = {400, 60, 1}});
    rig.draw(rig.cameras.back().at(0));
    const Shown deferred = rig.draw(rig.cameras.front().at(0));
    EXPECT_EQ(deferred.pass("lighting").draw_calls, 1);
    EXPECT_EQ(deferred.statistics.counters.pipelines_built, 0);
    rig.settings().deferred_lighting = false;
    EXPECT_TRUE(same_picture(deferred.picture, rig.draw(rig.cameras.front().at(0)).picture));
}

TEST(DeferredLighting, StandsAsideWhereItWouldNotPayOrCouldNotTellLayersApart) {
    LampLitVillage rig(99);
    rig.view.resize({32, 18});
    const auto defers = [&] { return rig.draw(rig.cameras.front().at(0)).pass("lighting").draw_calls > 0; };
    EXPECT_FALSE(defers());
    const LightId lamp = rig.scene.add_light({.range = 5});
    EXPECT_TRUE(defers());
    rig.scene.set_light(lamp, {.range = 5, .layers = 2});
    EXPECT_FALSE(defers());
    rig.scene.set_light(lamp, {.range = 5});
    EXPECT_TRUE(defers());
}

}  // namespace
}  // namespace highvane::test
