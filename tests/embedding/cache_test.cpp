// What comes from the cache is what would have been made.
#include <highvane/files.h>
#include <highvane/streamer.h>

#include "assets/packing/cached.h"
#include "embedding/support/bending_ball.h"
#include "render/support/plants.h"
#include "render/support/scratch.h"

#include <fstream>
#include <thread>

namespace highvane::test {
namespace {

/// Large enough to be cached, also as a PNG.
Image speckles(std::uint32_t seed) {
    std::minstd_rand random(seed);
    return painted({128, 128}, [&](std::uint32_t x, std::uint32_t y) {
        return Rgba(random() % 256, 2 * x, 200, (x / 16 + y / 16) % 3 == 0 ? 0 : 255);
    });
}

/// A bush with enough copies for an impostor.
struct Thicket : Rig {
    explicit Thicket(const Cache& cache) : Rig({.size = {96, 64}}, {}, cache) {
        leaf = mapped({.double_sided = true, .alpha_cutoff = 0.5F}, MapSlot::base_color, speckles(1));
        bush.parts = {{scene.add_mesh(crown(200, 0.5F)), scene.add_material(leaf)}};
        id = scene.add_model(bush);
        scene.add_instances(std::vector<Instance>(15, {.model = id, .visible = false}));
        scene.add_instance({.model = id});
        scene.set_lighting(lighting);
    }

    Shown from_afar() { return draw({.position = {0, 5, 40}, .target = {}, .fov = 30}); }
    Shown from_close_by() { return draw({.position = {0, 1, 2}, .target = {}}); }

    Lighting lighting{.sun = Sun{.direction = {-1, -1, -1}, .intensity = 2, .shadows = false}};
    Material leaf;
    Model bush;
    ModelId id;
};

TEST(Cached, PicturesAreTheSameToTheByteAndNothingIsMadeTwice) {
    Thicket plain({});
    const Shown card = plain.from_afar();
    ASSERT_THAT(card.pass("opaque").triangles, testing::AllOf(testing::Gt(0), testing::Le(6)));
    const Image mesh = plain.from_close_by().picture;

    const ScratchFolder folder;
    const auto run = [&](CacheLookups each, std::uint64_t damaged) {
        const Cache cache(folder.path);
        Thicket rig(cache);
        const Shown shown = rig.from_afar();
        EXPECT_TRUE(shown.picture == card.picture);
        EXPECT_TRUE(rig.from_close_by().picture == mesh);
        EXPECT_EQ(shown.pass("bake_impostors").draw_calls > 0, each.misses > 0);
        const CacheStatistics statistics = cache.statistics();
        EXPECT_THAT((std::array{statistics.meshes, statistics.mips, statistics.impostors}), testing::Each(each));
        EXPECT_EQ(statistics.damaged, damaged);
    };
    run({.misses = 1}, 0);
    run({.hits = 1}, 0);
    for (const auto& entry : std::filesystem::directory_iterator(folder.path)) {
        std::fstream file(entry.path(), std::ios::binary | std::ios::in | std::ios::out);
        file.seekp(static_cast<std::streamoff>(entry.file_size() / 2)) << "damage";
    }
    run({.misses = 1}, 3);
    run({.hits = 1}, 0);
}

TEST(Cached, ImpostorsFollowAllThatTheyAreMadeFromButNamesAndHandles) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    Thicket plain({});
    Thicket cached(cache);
    const auto baked_anew_after = [&](const std::function<void(Thicket&)>& edit) {
        const CacheLookups before = cache.statistics().impostors;
        for (Thicket* rig : {&plain, &cached}) {
            edit(*rig);
            rig->scene.set_material(rig->bush.parts[0].material, rig->leaf);
            rig->scene.set_model(rig->id, rig->bush);
            rig->scene.set_lighting(rig->lighting);
        }
        EXPECT_TRUE(cached.from_afar().picture == plain.from_afar().picture);
        const CacheLookups after = cache.statistics().impostors;
        EXPECT_EQ(after.hits + after.misses, before.hits + before.misses + 1);
        return after.misses > before.misses;
    };
    const auto base = [](Thicket& rig) -> Map& { return rig.leaf.map(MapSlot::base_color); };
    EXPECT_TRUE(baked_anew_after([](Thicket&) {}));
    EXPECT_FALSE(baked_anew_after([](Thicket& rig) { rig.leaf.name = "holly"; }));
    EXPECT_FALSE(baked_anew_after([&](Thicket& rig) { base(rig).texture = rig.scene.add_texture(speckles(1)); }));
    EXPECT_TRUE(baked_anew_after([&](Thicket& rig) { base(rig).texture = rig.scene.add_texture(speckles(2)); }));
    EXPECT_TRUE(baked_anew_after([&](Thicket& rig) { base(rig).sampler = unfiltered; }));
    EXPECT_FALSE(baked_anew_after([&](Thicket& rig) { base(rig).sampler = {}; }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) { rig.leaf.base_color.x = 0.5F; }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) { rig.bush.parts[0].transform.scale.x = -1; }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) {
        Mesh shifted = crown(200, 0.5F);
        for (Vec2& uv : shifted.uvs[0]) uv.x += 0.25F;
        rig.bush.parts[0].mesh = rig.scene.add_mesh(shifted);
    }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) { rig.lighting.classic = true; }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) { rig.settings().anisotropy = 2; }));
    EXPECT_TRUE(baked_anew_after([](Thicket& rig) { rig.leaf.emissive = {0, 1, 0}; }));
    EXPECT_TRUE(baked_anew_after([&](Thicket& rig) { std::swap(base(rig), rig.leaf.map(MapSlot::emissive)); }));
    EXPECT_FALSE(baked_anew_after([&](Thicket& rig) { std::swap(base(rig), rig.leaf.map(MapSlot::emissive)); }));
}

TEST(Cached, AnImpostorThatWasBakedShortOfMemoryIsNotTakenForAFullOne) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    const Image large{.size = {1024, 1024}, .bytes = std::vector<std::uint8_t>(std::size_t{4} << 20U, 200)};
    for (const std::uint32_t budget : {10, 0}) {
        Thicket rig(cache);
        rig.settings().memory_budget_mib = budget;
        rig.scene.set_material(rig.bush.parts[0].material, rig.mapped(rig.leaf, MapSlot::base_color, large));
        EXPECT_EQ(rig.from_afar().statistics.dropped_bytes > 0, budget > 0);
    }
    EXPECT_EQ(cache.statistics().impostors, CacheLookups{.misses = 2});
}

TEST(Cached, AWorldThatIsStreamedInAgainIsNotPreparedAgain) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    const auto load = [] { return World{.models = {{.meshes = {ball(16)}, .materials = {{}}, .parts = {{}}}}}; };
    Streamer streamer({{.load = load, .distance = 10}}, cache);
    Scene scene;
    streamer.settle(scene, {});
    streamer.clear(scene);
    while (!streamer.update(scene, {}, {})) std::this_thread::yield();
    EXPECT_EQ(cache.statistics().meshes, (CacheLookups{1, 1}));
}

TEST(Cached, MeshesOfEveryKindComeBackWhole) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    const Mesh points{.positions = ball(8).positions, .topology = Topology::points};
    const Mesh slivers{.positions = std::vector<Vec3>(66), .indices = {0, 0, 0}};
    const std::vector<std::pair<Mesh, std::optional<std::uint8_t>>> cases{
        {ball(16), {}}, {ball(16), 0}, {bending_ball().meshes[0], 0}, {points, {}}, {slivers, {}}};
    for (const auto& [mesh, tangents] : cases) {
        const assets::PreparedMesh made = assets::cached_mesh(cache, mesh, tangents);
        const assets::PreparedMesh found = assets::cached_mesh(cache, mesh, tangents);
        EXPECT_TRUE(found.mesh == assets::prepare_mesh(mesh, tangents).mesh);
        EXPECT_EQ(digest_of(caching::Pieces(found)), digest_of(caching::Pieces(made)));
    }
    assets::cached_mesh(cache, quad(), {});
    EXPECT_EQ(cache.statistics().meshes, (CacheLookups{cases.size(), cases.size()}));
}

TEST(Cached, MipLevelsComeBackWholeForEachUse) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    const Image floats{.size = {64, 64}, .format = PixelFormat::rgba32f, .bytes = std::vector<std::uint8_t>(65536, 62)};
    const Image opaque = painted({128, 128}, [](std::uint32_t x, std::uint32_t) { return Rgba(x, 0, 0, 255); });
    const std::vector<std::pair<Image, assets::TexelUse>> cases{{speckles(1), {}},
                                                                {speckles(1), {.srgb = true}},
                                                                {speckles(1), {.alpha_cutoff = 0.7F}},
                                                                {speckles(1), {.premultiplied = true}},
                                                                {opaque, {.alpha_cutoff = 0.7F}},
                                                                {floats, {}},
                                                                {floats, {.scale = 0.5F}}};
    for (const auto& [image, use] : cases) {
        const assets::PreparedTexels made = assets::cached_texels(cache, image, use);
        const assets::PreparedTexels found = assets::cached_texels(cache, image, use);
        EXPECT_TRUE(std::tie(found.levels, found.uncut, found.bytes) == std::tie(made.levels, made.uncut, made.bytes));
    }
    EXPECT_EQ(cache.statistics().mips, (CacheLookups{cases.size(), cases.size()}));
}

TEST(Cached, ResultsThatReachOutOfBoundsAreRebuiltThoughTheirChecksumsHold) {
    const ScratchFolder folder;
    const Cache cache(folder.path);
    caching::Store& store = *caching::Store::of(cache);
    const Mesh source = bending_ball().meshes[0];
    const assets::PreparedMesh sound = assets::prepare_mesh(source);
    const std::vector<void (*)(assets::PreparedMesh&)> faults{
        [](auto& it) { it.mesh.indices.back() = static_cast<std::uint32_t>(it.mesh.positions.size()); },
        [](auto& it) { it.mesh.normals.pop_back(); },
        [](auto& it) { it.mesh.influences.pop_back(); },
        [](auto& it) { it.mesh.influences[0].joint = 2; },
        [](auto& it) { it.mesh.morph_targets[0].positions.pop_back(); },
        [](auto& it) { it.mesh.morph_targets.emplace_back(); },
        [](auto& it) { it.mesh.topology = Topology::lines; },
        [](auto& it) { it.chunks[0].lods.back().index_count += 3; },
        [](auto& it) { it.chunks[0].lods.resize(assets::max_lods + 1); },
        [](auto& it) { it.chunks[0].lods.clear(); },
        [](auto& it) { it.chunks.clear(); }};
    for (const auto fault : faults) {
        assets::PreparedMesh faulty = sound;
        fault(faulty);
        store.save(store.key(caching::Kind::mesh, source, std::optional<std::uint8_t>()), caching::Pieces(faulty));
        EXPECT_TRUE(assets::cached_mesh(cache, source, {}).mesh == sound.mesh);
    }
    const Image image = speckles(1);
    store.save(store.key(caching::Kind::mips, image, assets::TexelUse{}), caching::Pieces(false, image.bytes));
    EXPECT_EQ(assets::cached_texels(cache, image, {}).bytes.size(), assets::prepared_bytes(image));
    EXPECT_EQ(cache.statistics().damaged, faults.size() + 1);
}

TEST(Cached, ImagesAndPreparedModelsGoByContent) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder.path);
    const Cache cache(folder.path);
    for (const std::uint32_t seed : {1, 2, 1}) {
        save_png(speckles(seed), folder.path / "a.png");
        const auto image = std::make_shared<const Image>(load_image(folder.path / "a.png", {.cache = cache}));
        EXPECT_TRUE(*image == speckles(seed));
        const PreparedModel model(
            {.meshes = {ball(8 + seed)}, .materials = {{{}, {{MapSlot::base_color, image}}}}, .parts = {{}}}, {},
            cache);
    }
    const CacheStatistics statistics = cache.statistics();
    EXPECT_THAT((std::array{statistics.images, statistics.meshes, statistics.mips}), testing::Each(CacheLookups{1, 2}));
    EXPECT_THAT([] { return Cache(""); }, refused("no name"));
}

}  // namespace
}  // namespace highvane::test
