// What the threading rules allow. `make tsan` runs this under ThreadSanitizer.
#include <highvane/highvane.h>
#include <highvane/highvane.hpp>

#include "render/support/pictures.h"
#include "render/support/scratch.h"
#include "render/support/shapes.h"

#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include <fstream>
#include <future>
#include <latch>

namespace highvane::test {
namespace {

#if defined(__SANITIZE_THREAD__)
constexpr bool sanitized = true;
#elif defined(__has_feature)
constexpr bool sanitized = __has_feature(thread_sanitizer);
#else
constexpr bool sanitized = false;
#endif

class Threads : public testing::Test {
public:
    Threads() {
        // ThreadSanitizer cannot see how an uninstrumented oneTBB hands work to its own threads.
        if (sanitized) no_workers_.emplace(tbb::global_control::max_allowed_parallelism, 1);
    }

private:
    std::optional<tbb::global_control> no_workers_;
};

template <class Work>
auto on_a_thread(Work work) {
    return std::async(std::launch::async, std::move(work));
}

struct Player {
    Renderer renderer{{.validate = !sanitized,
                       .log = [](LogLevel level, auto message) { EXPECT_EQ(level, LogLevel::info) << message; }}};
    View view = renderer.create_view({.size = {48, 32}});

    Player() { renderer.settings().shadow_size = 256; }

    Image draw(const Scene& scene) {
        renderer.render(scene, view, {.position = {-9, 9, -9}, .target = {6, 0, 6}});
        return view.read_color();
    }
};

/// A world of a textured triangle, in a folder that lasts as long as this does.
class Level {
public:
    Level() {
        std::filesystem::create_directories(folder_.path);
        save_png(solid({250, 20, 20, 255}), folder_.path / "red.png");
        std::ofstream(folder_.path / "a.gltf") << R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "materials": [{"name": "m"}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
            "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
        std::ofstream(path()) << R"({"highvane": 1, "assets": {"a": "a.gltf"}, "ambient": [1, 1, 1],
            "materials": {"m": {"double_sided": true, "maps": {"base_color": "red.png"}}},
            "instances": [{"asset": "a", "scale": 9, "position": [-5, 0, -5]}]})";
    }

    [[nodiscard]] std::filesystem::path path() const { return folder_.path / "a.world.json"; }

private:
    ScratchFolder folder_;
};

TEST_F(Threads, LoadAndPrepareWhileAnotherRenders) {
    const Level level;
    const World village_world = village(2);
    Player player;
    Scene scene;
    scene.add_world(village_world);
    const Image before = player.draw(scene);

    // The models share their images with the scene that is being drawn.
    std::vector<std::future<std::pair<PreparedWorld, PreparedModel>>> loads;
    loads.reserve(village_world.models.size());
    for (const ModelData& model : village_world.models)
        loads.push_back(
            on_a_thread([&] { return std::pair(PreparedWorld(load_world(level.path())), PreparedModel(model)); }));
    Image last;
    for (auto& load : loads) {
        player.draw(scene);
        auto [world, model] = load.get();
        scene.add_world(std::move(world));
        scene.add_model(std::move(model));
        last = player.draw(scene);
    }
    EXPECT_FALSE(same_picture(last, before));

    Scene alone;
    alone.add_world(village_world);
    alone.add_world(load_world(level.path()));
    EXPECT_TRUE(same_picture(last, player.draw(alone)));
}

TEST_F(Threads, PrepareThroughOneCache) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    const ModelData model{
        .meshes = {ball(8), ball(9), ball(10)}, .materials = {{}}, .parts = {{.mesh = 0}, {.mesh = 1}, {.mesh = 2}}};
    const auto prepare = [&] {
        for (int round = 0; round < 2; ++round) PreparedModel(model, {}, cache);
        return cache.statistics().meshes.hits;
    };
    auto other = on_a_thread(prepare);
    EXPECT_GE(prepare(), 3);
    EXPECT_GE(other.get(), 3);
    EXPECT_EQ(cache.statistics().meshes.hits + cache.statistics().meshes.misses, 12);
}

TEST_F(Threads, EachDrawTheirOwnSceneOfOnePreparedWorld) {
    const PreparedWorld world(village(2));
    std::latch start(2);
    const auto play = [&] {
        start.arrive_and_wait();
        Player player;
        Scene scene;
        const std::vector<InstanceId> ids = scene.add_world(world);
        Image picture;
        for (std::size_t frame = 1; frame < 4; ++frame) {
            scene.remove(ids.at(frame));
            picture = player.draw(scene);
            EXPECT_TRUE(scene.cast_ray({.ray = {{0, 50, 0}, {0, -1, 0}}}));
        }
        return picture;
    };
    auto other = on_a_thread(play);
    const Image own = play();
    EXPECT_TRUE(own == other.get());
}

TEST_F(Threads, EditOrDestroyASceneOnceRenderReturnsWhileTheRendererGoesOn) {
    Player player;
    Scene first;
    Scene second;
    const std::vector<InstanceId> ids = first.add_world(village(2));
    second.add_world(village(2));
    const Image expected = player.draw(second);
    player.renderer.render(first, player.view, {.position = {-9, 9, -9}, .target = {6, 0, 6}});
    auto editing = on_a_thread([&ids, scene = std::move(first)]() mutable {
        scene.remove(ids);
        scene = Scene();
    });
    EXPECT_TRUE(player.view.read_color() == expected);
    EXPECT_TRUE(player.draw(second) == expected);
    editing.get();
    EXPECT_TRUE(on_a_thread([&] { return player.draw(second); }).get() == expected);
}

TEST_F(Threads, HaveTheirOwnErrorsAndResultsInTheCApi) {
    const Level level;
    hv_world_asset* asset = nullptr;
    ASSERT_EQ(hv_load_world(level.path().string().c_str(), nullptr, &asset), HV_OK);
    std::latch both_called(2);
    const auto call = [&](const char* name) {
        hv_model_asset* absent = nullptr;
        hv_world world;
        hv_world_init(&world, sizeof world);
        EXPECT_EQ(hv_world_asset_data(asset, &world), HV_OK);
        EXPECT_EQ(hv_load_gltf(name, nullptr, &absent), HV_ERROR_INPUT);
        both_called.arrive_and_wait();
        EXPECT_THAT(hv_last_error(), testing::StartsWith(name));
        EXPECT_EQ(world.models[0].meshes[0].vertex_count, 3);
    };
    auto other = on_a_thread([&] { call("left.glb"); });
    call("right.glb");
    other.get();
    hv_world_asset_destroy(asset);
}

TEST_F(Threads, WorldsStreamInWhileTheSceneIsDrawn) {
    Scene scene;
    Player player;
    Streamer streamer({{[] { return village(2); }, {}, 50}, {[] { return village(2); }, {9, 0, 0}, 50}});
    while (!streamer.update(scene, {}, player.renderer.settings())) player.draw(scene);
    EXPECT_EQ(streamer.regions().size(), 2);
}

}  // namespace
}  // namespace highvane::test
