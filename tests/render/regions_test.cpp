// Regions, and their streaming around the camera.
#include "render/support/rig.h"

#include <highvane/streamer.h>

#include <atomic>
#include <latch>
#include <thread>

namespace highvane::test {
namespace {

constexpr std::uint64_t poster_bytes = 128 * 128 * 4 * 4 / 3;

/// A row of quads from X = -1 to 1 that each have an image of their own.
World posters(int count, int red, Position middle = {}) {
    World world{.lighting = {.background = {0, 0, 1}}};
    for (int index = 0; index < count; ++index) {
        const auto image = std::make_shared<const Image>(
            painted({128, 128}, [&](std::uint32_t x, std::uint32_t) { return Rgba(red, index * 9, x, 255); }));
        world.models.push_back(
            {.meshes = {quad()}, .materials = {{unlit(), {{MapSlot::base_color, image}}}}, .parts = {{}}});
        const Position at{middle.x + (2.0 * index + 1) / count - 1, middle.y, middle.z};
        world.instances.push_back(
            {world.instances.size(), {.transform = {at, {}, {1.0F / static_cast<float>(count), 1, 1}}}});
    }
    return world;
}

/// It has one of each kind of thing.
World furnished_village() {
    World world = village(4);
    world.lights = {{{.position = {6, 2, 6}, .intensity = 20, .range = 9, .shadows = true}}};
    world.terrains = {{.corner = {50, 0, 0}, .size = {32, 32}, .samples = {5, 5}, .heights = std::vector(25, 1.0F)}};
    world.scatters = {{2, {.density = 0.1F}}};
    world.waters = {{.corner = {-20, 0.2, 0}, .size = {14, 30}}};
    world.cells = {{.box = {{0, 0, 0}, {3, 3, 3}}}};
    world.portals = {{.between = {World::cell(0), outside}, .corners = {{1, 0, 0}, {2, 0, 0}, {2, 2, 0}}}};
    const auto art = std::make_shared<const Image>(solid({255, 0, 0, 255}));
    world.sprites = {{art, {.transform = {{8, 8, 0}}, .size = {9, 9}, .mode = SpriteMode::screen}}};
    world.emitters = {{art, {.position = {9, 9, 9}, .rate = 9}}};
    return world;
}

TEST(Regions, ShowWhatTheirWorldsWouldAndLeaveNothingBehind) {
    const Camera camera = village(4).cameras[1].at(0);
    Rig rig;
    rig.scene.add_world(furnished_village());
    const Image whole = rig.draw(camera, 1).picture;

    rig.scene = Scene();
    std::vector<std::uint64_t> memory;
    for (int round = 0; round < 3; ++round) {
        const RegionId region = rig.scene.add_region(PreparedWorld(furnished_village()));
        rig.scene.set_lighting(rig.scene.region_lighting(region));
        EXPECT_EQ(rig.scene.region_instances(region).size(), village(4).instances.size());
        EXPECT_TRUE(same_picture(rig.draw(camera, 1).picture, whole));
        const std::uint64_t with = rig.renderer.device_memory();
        rig.scene.remove(region);
        EXPECT_EQ(rig.draw(camera, 1).statistics.counters.instances_drawn, 0);
        EXPECT_LT(memory.emplace_back(rig.renderer.device_memory()), with);
        EXPECT_THAT([&] { rig.scene.remove(region); }, refused("was removed"));
    }
    EXPECT_EQ(memory[2], memory[1]);
    EXPECT_FALSE(rig.scene.bounds());
    EXPECT_TRUE(rig.scene.lights().empty() && rig.scene.cells().empty() && rig.scene.waters().empty());
    const Inventory left = rig.scene.inventory();
    EXPECT_EQ(left.meshes.added + left.textures.added + left.materials.added, 0);
}

TEST(Regions, ComeInWithinTheBudgetAndThenAppearAtOnce) {
    Rig rig;
    const Image empty = rig.draw().picture;
    const RegionId region = rig.scene.begin_region(PreparedWorld(posters(12, 200)));
    int frames = 0;
    for (; !rig.scene.advance(region, 2 * poster_bytes, false); ++frames) {
        const Shown shown = rig.draw();
        EXPECT_TRUE(shown.picture == empty);
        EXPECT_LT(shown.statistics.counters.upload_bytes, 2 * poster_bytes + poster_bytes / 4);
    }
    EXPECT_GE(frames, 5);
    EXPECT_TRUE(rig.draw().picture == empty);
    EXPECT_TRUE(rig.scene.advance(region, 1));
    const Shown appeared = rig.draw();
    EXPECT_EQ(appeared.statistics.counters.instances_drawn, 12);
    EXPECT_LT(appeared.statistics.counters.upload_bytes, poster_bytes / 2);
    EXPECT_TRUE(same_picture(appeared.picture, rig.reference()));
}

TEST(Regions, BakeTheirImpostorsBeforeTheyAppear) {
    Rig rig;
    const RegionId region = rig.scene.begin_region(PreparedWorld(village(5)));
    std::uint64_t baked = 0;
    for (bool done = false; !done;) {
        done = rig.scene.advance(region, 1U << 20U, false);
        baked += rig.draw().pass("bake_impostors").draw_calls;
    }
    rig.scene.advance(region, 1);
    EXPECT_GT(baked, 0);
    const Camera afar{.position = {24, 60, -300}, .target = {24, 0, 24}, .fov = 30};
    const Shown first = rig.draw(afar);
    EXPECT_EQ(first.pass("bake_impostors").draw_calls, 0);

    rig.scene.add_region(PreparedWorld(village(5)));
    EXPECT_EQ(rig.draw().pass("bake_impostors").draw_calls, 0) << "its twin shares them";
    rig.scene.remove(region);
    EXPECT_TRUE(same_picture(rig.draw(afar).picture, first.picture));
}

TEST(Regions, AbandonedHalfWayGiveTheirMemoryBack) {
    Rig rig;
    const RegionId kept = rig.scene.add_region(PreparedWorld(posters(2, 9)));
    const Image before = rig.draw().picture;
    const std::uint64_t memory = rig.renderer.device_memory();
    for (const int steps : {0, 3, 99}) {
        const RegionId region = rig.scene.begin_region(PreparedWorld(posters(8, 200)));
        for (int step = 0; step < steps && !rig.scene.advance(region, poster_bytes, false); ++step) rig.draw();
        rig.draw();
        EXPECT_EQ(rig.renderer.device_memory() > memory + poster_bytes, steps > 0);
        rig.scene.remove(region);
        EXPECT_TRUE(rig.draw().picture == before);
        EXPECT_EQ(rig.renderer.device_memory(), memory);
    }
    EXPECT_EQ(rig.scene.region_instances(kept).size(), 2);
}

TEST(Regions, GiveBackThePagesOfTheirMeshes) {
    Rig rig;
    rig.place(quad());
    rig.draw();
    rig.scene = Scene();
    rig.draw();
    const std::uint64_t empty = rig.renderer.device_memory();
    const RegionId region = rig.scene.add_region(
        PreparedWorld({.models = {{.meshes = {ball(96)}, .materials = {{}}, .parts = {{}}}}, .instances = {{}}}));
    rig.draw();
    const std::uint64_t full = rig.renderer.device_memory();
    rig.scene.remove(region);
    rig.draw();
    EXPECT_LT(rig.renderer.device_memory(), empty + (full - empty) / 3);
}

TEST(Regions, LeaveWhatTheHostHasComeToUse) {
    Scene scene;
    const RegionId region = scene.add_region(PreparedWorld(posters(3, 9)));
    const std::span<const InstanceId> members = scene.region_instances(region);
    const InstanceId first = members[0];
    const ModelId model = scene.instance(first).model;
    scene.remove(members[1]);
    const InstanceId child = scene.add_instance({.model = model, .parent = first});
    EXPECT_THAT([&] { scene.remove(region); }, refused("still the parent"));
    EXPECT_EQ(scene.instance(first).model, model);
    scene.set_parent(child, {});
    scene.remove(region);
    EXPECT_EQ(scene.model(model).parts.size(), 1);
    EXPECT_EQ(scene.inventory().textures.added, 1);
}

class Streaming : public testing::Test, public Rig {
protected:
    StreamedWorld at(double x, int red) {
        return {[this, x, red] { return ++loads, posters(2, red, {x, 0, 0}); }, {x, 0, 0}, 10};
    }
    /// Until all that should show does.
    void fly_to(double x) {
        while (!streamer.update(scene, {x, 0, 0}, settings())) std::this_thread::yield();
    }

    std::atomic<int> loads = 0;
    Streamer streamer;
};

TEST_F(Streaming, WorldsComeAndGoAroundTheCamera) {
    streamer = Streamer({at(0, 100), at(100, 200)});
    streamer.settle(scene, {0, 0, 5});
    EXPECT_EQ(loads, 1);
    EXPECT_EQ(pixel_at(draw().picture).r, 100);
    const std::vector<RegionId> first = streamer.regions();

    fly_to(13);
    EXPECT_EQ(streamer.regions(), first) << "a little past its distance, it stays";
    fly_to(95);
    EXPECT_EQ(loads, 2);
    EXPECT_EQ(streamer.regions().size(), 1);
    EXPECT_EQ(pixel_at(draw().picture).r, 0);
    EXPECT_EQ(pixel_at(draw({.position = {100, 0, 5}, .target = {100, 0, 0}, .height = 2}).picture).r, 200);

    streamer.settle(scene, {89, 0, 0});
    EXPECT_TRUE(streamer.regions().empty());
    streamer.settle(scene, {91, 0, 0});
    streamer.clear(scene);
    EXPECT_EQ(scene.inventory().textures.added, 0);
}

TEST_F(Streaming, AWorldLoadsAheadAndAppearsAtItsDistance) {
    streamer.add(at(0, 100));
    while (scene.inventory().textures.added < 2) streamer.update(scene, {12, 0, 0}, settings());
    streamer.update(scene, {10.1, 0, 0}, settings());
    EXPECT_TRUE(streamer.regions().empty());
    EXPECT_TRUE(streamer.update(scene, {9.9, 0, 0}, settings()));
    EXPECT_EQ(streamer.regions().size(), 1);
}

TEST_F(Streaming, ALoadThatTheCameraLeavesBehindAddsNothing) {
    std::latch left(1);
    streamer.add({[&] { return left.wait(), posters(2, 9); }, {}, 10});
    streamer.add(at(100, 200));
    EXPECT_FALSE(streamer.update(scene, {}, settings()));
    streamer.update(scene, {100, 0, 0}, settings());
    left.count_down();
    fly_to(100);
    EXPECT_EQ(scene.inventory().textures.added, 2);
    EXPECT_THAT(streamer.take_warnings(), testing::IsEmpty());
}

TEST_F(Streaming, AWorldThatCannotRetireOrWhoseLoaderThrowsStopsNoOther) {
    streamer = Streamer({at(0, 100), at(100, 200)});
    streamer.add({[]() -> World { throw std::runtime_error("the archive is locked"); }, {100, 0, 0}, 10});
    fly_to(0);
    const InstanceId child = scene.add_instance({.parent = scene.region_instances(streamer.regions().front()).front()});
    fly_to(100);
    EXPECT_EQ(streamer.regions().size(), 2);
    EXPECT_THAT(streamer.take_warnings(),
                testing::ElementsAre(testing::HasSubstr("cannot retire"), testing::HasSubstr("archive is locked")));
    scene.remove(child);
    fly_to(100);
    EXPECT_EQ(streamer.regions().size(), 1);
}

TEST_F(Streaming, AWorldThatFailsIsReportedOnceAndStopsNoOther) {
    streamer.add({[] { return World{.instances = {{7}}}; }, {}, 10, "ruin"});
    streamer.add(at(1, 200));
    fly_to(0);
    fly_to(0);
    EXPECT_EQ(streamer.regions().size(), 1);
    EXPECT_THAT(streamer.take_warnings(), testing::ElementsAre(testing::HasSubstr(R"("ruin": instances[0])")));
    EXPECT_THAT([&] { streamer.settle(scene, {}); }, refused("no model 7"));
    EXPECT_THAT([&] { streamer.add({[] { return World{}; }, {}, 0, "dot"}); }, refused(R"("dot": its distance)"));
}

}  // namespace
}  // namespace highvane::test
