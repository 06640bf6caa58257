// Terrain: no cracks, layers, holes, tiles and edits.
#include "render/support/land.h"
#include "render/terrain/patches.h"

#include <set>

namespace highvane::test {
namespace {

constexpr ViewOptions land_view{.size = {320, 180}};

double steep_ridge(glm::dvec2 place) {
    const double across = place.x + place.y / 3;
    return 1000 * std::exp(-across * across / 4e4) + rolling_hills(place / 3.0);
}

/// It looks down steeply enough to see nothing but ground.
Camera over_ridge(double along) {
    return {.position = {along - 300, 1150 + along / 2, along / 3},
            .target = {along - 280, 0, along / 3 + 20},
            .fov = 50,
            .far_plane = 5000};
}

Image checks(Rgba one, Rgba other) {
    return painted({16, 16}, [=](std::uint32_t x, std::uint32_t y) { return (x / 4 + y / 4) % 2 == 0 ? one : other; });
}

Terrain painted_hills() {
    Terrain terrain = terrain_of({-256, -256}, 512, 257, rolling_hills);
    const SharedImage half =
        shared(painted({8, 8}, [](std::uint32_t x, std::uint32_t) { return Rgba(x < 3 ? 255 : 0); }));
    terrain.layers = {{.color = shared(checks({40, 160, 40, 255}, {90, 120, 30, 255})),
                       .normal = shared(checks({160, 128, 240, 255}, {100, 128, 240, 255}))},
                      {.color = shared(checks({120, 110, 100, 255}, {70, 70, 70, 255})),
                       .tile = 9,
                       .where = {.slope = Interval{18, 90}}},
                      {.tint = {0.8F, 0.6F, 0.2F}, .where = {.mask = half}},
                      {.roughness = 0.3F, .where = {.height = Interval{11, 100}}, .height_blend = 2}};
    return terrain;
}

const Camera hill_walk{.position = {-40, 26, 150}, .target = {0, 0, 0}, .far_plane = 1000};

class EachCuller : public testing::TestWithParam<bool> {};

TEST_P(EachCuller, NoBackgroundShowsThroughARidgeWhereItsDetailChanges) {
    Rig rig(land_view);
    rig.settings().gpu_culling = GetParam();
    rig.scene.set_lighting(even_light);
    // Its last patches are cut short.
    rig.scene.add_terrain(terrain_of({-2048, -2048}, 4096, 406, steep_ridge));
    std::set<std::uint64_t> triangles;
    for (int step = 0; step < 16; ++step) {
        const Shown shown = rig.draw(over_ridge(step * 37));
        EXPECT_EQ(count_pixels(shown.picture, is_gap), 0) << "at step " << step;
        triangles.insert(shown.pass("opaque").triangles);
    }
    EXPECT_GT(triangles.size(), 8);
    const std::uint64_t reduced = rig.draw(over_ridge(15 * 37)).pass("opaque").triangles;
    rig.settings().lod = false;
    EXPECT_GT(rig.draw(over_ridge(15 * 37)).pass("opaque").triangles, reduced * 5 / 4);
}

TEST_P(EachCuller, TilesMeetWithoutCracksAndLookLikeOneTerrain) {
    Rig rig(land_view);
    rig.settings().gpu_culling = GetParam();
    rig.scene.set_lighting({.sun = Sun{.direction = {-1, -1, 0}, .shadows = false},
                            .ambient = {0.2F, 0.2F, 0.2F},
                            .background = {1, 0, 1}});
    const TerrainId whole = rig.scene.add_terrain(terrain_of({-2048, -2048}, 4096, 257, steep_ridge));
    const Image expected = rig.draw(over_ridge(300)).picture;
    rig.scene.remove(whole);
    std::vector<TerrainId> tiles;
    for (const glm::dvec2 corner : {glm::dvec2(0, 0), {-2048, 0}, {0, -2048}, {-2048, -2048}}) {
        EXPECT_GT(count_pixels(rig.draw(over_ridge(300)).picture, is_gap), 100);
        tiles.push_back(rig.scene.add_terrain(terrain_of(corner, 2048, 129, steep_ridge)));
    }
    EXPECT_TRUE(alike_pictures(rig.draw(over_ridge(300)).picture, expected));
    for (int step = 0; step < 8; ++step) EXPECT_EQ(count_pixels(rig.draw(over_ridge(step * 71)).picture, is_gap), 0);
    for (const TerrainId tile : tiles) rig.scene.remove(tile);
    EXPECT_EQ(count_pixels(rig.draw(over_ridge(300)).picture, is_gap), 320 * 180);
}

INSTANTIATE_TEST_SUITE_P(Terrain, EachCuller, testing::Bool());

TEST(Terrain, KeepsThePresetsPromises) {
    for (const std::uint32_t msaa : {1, 4}) {
        Rig rig(land_view);
        rig.settings().msaa = msaa;
        rig.scene.set_lighting(sunny);
        rig.scene.add_terrain(painted_hills());
        const Image reference = rig.reference(hill_walk);
        EXPECT_TRUE(alike_pictures(rig.draw(hill_walk).picture, reference));
        rig.settings().apply(Preset::exact);
        EXPECT_TRUE(same_picture(rig.draw(hill_walk).picture, reference));
    }
}

TEST(Terrain, ChangesItsDetailWithoutAJump) {
    Rig rig({.size = {96, 96}});
    rig.scene.set_lighting(even_light);
    // One patch, seen edge-on and close up, with the detail of a view from ever further away.
    const Camera close{.position = {9.4, 8, 50}, .target = {9.4, 3, 16}, .height = 8, .far_plane = 100};
    rig.scene.add_terrain(terrain_of({-16, -16}, 32, 33, [](glm::dvec2 place) { return 3 * std::cos(place.x / 3); }));
    std::set<std::uint64_t> triangles;
    std::optional<double> last;
    for (int step = 0; step < 480; ++step) {
        Camera culling = close;
        culling.height = static_cast<float>(4 * std::pow(1.01, step)) + 40;
        rig.renderer.render(rig.scene, rig.view, close, 0, {.culling_camera = culling});
        const Shown shown{rig.view.read_color(), rig.view.statistics()};
        const auto sky = static_cast<double>(count_pixels(shown.picture, is_gap));
        // A level edge crosses a whole row of pixels at once.
        EXPECT_LT(std::abs(sky - last.value_or(sky)), 2 * 96) << "at step " << step;
        last = sky;
        triangles.insert(shown.pass("opaque").triangles);
    }
    EXPECT_GE(triangles.size(), 3);
}

TEST(Terrain, ShowsEachOfSixteenMaskedLayersInOnePass) {
    Rig rig({.size = {128, 128}});
    rig.scene.set_lighting(even_light);
    Terrain terrain = level_ground(256, 129);
    const auto tint_of = [](std::uint32_t layer) { return glm::vec3(layer % 4, layer / 4, 1.5) / 4.0F; };
    for (std::uint32_t layer = 0; layer < 16; ++layer) {
        const auto mask = painted(
            {64, 64}, [=](std::uint32_t x, std::uint32_t y) { return Rgba(x / 16 + y / 16 * 4 == layer ? 255 : 0); });
        terrain.layers.push_back(
            {.color = shared(solid(encoded(tint_of(layer)))), .where = {.mask = shared(mask)}, .mottling = 0});
    }
    const TerrainId id = rig.scene.add_terrain(terrain);
    rig.renderer.prepare(rig.scene, rig.view);
    const Shown shown = rig.draw(from_above(256));
    for (std::uint32_t layer = 0; layer < 16; ++layer) {
        const Rgba found = pixel(shown.picture, 16 + layer % 4 * 32, 16 + layer / 4 * 32);
        EXPECT_LT(length(glm::dvec3(decoded(found.r), decoded(found.g), decoded(found.b)) - glm::dvec3(tint_of(layer))),
                  0.07)
            << layer;
    }
    rig.scene.set_terrain_layers(id, {});
    EXPECT_EQ(shown.pass("opaque").draw_calls, rig.draw(from_above(256)).pass("opaque").draw_calls);
}

TEST(Terrain, LayersFollowSlopeAndHeightAndColoursMultiplyThem) {
    Rig rig;
    rig.scene.set_lighting(even_light);
    // Level and low, then at 45 degrees, then level and high.
    Terrain terrain =
        terrain_of({-48, -48}, 96, 97, [](glm::dvec2 place) { return std::clamp(place.x + 16, 0.0, 32.0); });
    terrain.layers = {{.tint = {0, 1, 0}},
                      {.tint = {0, 0, 1}, .where = {.height = Interval{20, 99}}},
                      {.tint = {1, 0, 0}, .where = {.slope = Interval{30, 90}}}};
    terrain.colors.resize(terrain.heights.size(), {0.1F, 0.1F, 0.1F});
    std::fill_n(terrain.colors.begin(), terrain.colors.size() / 2, Vec3{1, 1, 1});
    const TerrainId id = rig.scene.add_terrain(terrain);
    const Image picture = rig.draw(from_above(96)).picture;
    for (const auto& [across, channel] : {std::pair(0.1, 1), {0.5, 0}, {0.9, 2}}) {
        const Rgba bright = pixel_at(picture, across, 0.2);
        EXPECT_GT(bright[channel], 240);
        EXPECT_LT(bright[(channel + 1) % 3], 70);
        EXPECT_LT(pixel_at(picture, across, 0.8)[channel], 110);
    }
    rig.scene.set_terrain_layers(id, {{.tint = {1, 0, 0}}});
    const Shown repainted = rig.draw(from_above(96));
    EXPECT_EQ(count_pixels(repainted.picture, is_reddish), 64 * 64);
    EXPECT_LT(repainted.statistics.counters.upload_bytes, terrain.heights.size() * sizeof(float));
}

TEST(TerrainFetchSkip, ChangesNoPixelAndLeavesOutTheLayersThatCannotShow) {
    Rig rig(land_view);
    rig.scene.set_lighting(sunny);
    const Terrain hills = painted_hills();
    rig.scene.add_terrain(hills);
    const Image skipping = rig.draw(hill_walk).picture;
    rig.settings().terrain_fetch_skip = false;
    EXPECT_TRUE(same_picture(rig.draw(hill_walk).picture, skipping));

    const scene::Land land(hills, Space{});
    std::set<std::uint32_t> sets;
    scene::GridSpan{{0, 0}, {7, 7}}.each([&](glm::ivec2 patch) {
        const std::uint32_t layers = render::layers_on(land, patch);
        sets.insert(layers);
        EXPECT_EQ((layers & 4U) != 0, patch.x < 5) << "the masked layer, with the blur around it";
        EXPECT_EQ((layers & 3U) == 0, patch.x == 0) << "what lies below it";
    });
    EXPECT_GT(sets.size(), 3);
}

TEST(Terrain, HolesShowWhatIsBelowAndLetTheSunThrough) {
    Rig rig;
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, 0}, .shadow_distance = 300.0F}});
    const TerrainId id = rig.scene.add_terrain(level_ground(64));
    rig.place(cube(), {.base_color = {1, 0, 0, 1}, .metallic = 0}, {.position = {0, -10, 0}, .scale = {30, 1, 30}});
    EXPECT_EQ(count_pixels(rig.draw(from_above(64)).picture, is_reddish), 0);
    const std::vector<std::uint8_t> holes(std::size_t{12} * 10, 1);
    rig.scene.edit_terrain(id, {.first = {26, 8}, .samples = {12, 10}, .holes = holes});
    const Image picture = rig.draw(from_above(64)).picture;
    EXPECT_TRUE(is_reddish(pixel(picture, 32, 13)));
    EXPECT_THAT(count_pixels(picture, is_reddish), testing::AllOf(testing::Le(120), testing::Ge(80)));
    EXPECT_FALSE(rig.scene.ground_at({0, 0, -20}));
}

TEST(Terrain, AnEditUploadsItsOwnPatchesAndLooksAsIfItHadAlwaysBeenThere) {
    Rig rig(land_view);
    rig.scene.set_lighting(sunny);
    const TerrainId id = rig.scene.add_terrain(painted_hills());
    const Image before = rig.draw(hill_walk).picture;
    const std::vector<float> tower(64, 40);
    rig.scene.edit_terrain(id, {.first = {124, 156}, .samples = {8, 8}, .heights = tower});
    const Shown edited = rig.draw(hill_walk);
    EXPECT_LT(edited.statistics.counters.upload_bytes, 257 * 257 * 8 / 3);
    EXPECT_FALSE(same_picture(edited.picture, before));

    Rig fresh(land_view);
    fresh.scene.set_lighting(sunny);
    fresh.scene.add_terrain(rig.scene.terrain(id));
    EXPECT_TRUE(same_picture(edited.picture, fresh.draw(hill_walk).picture));
}

TEST(Terrain, HidesAndShadesWhatLiesBehindIt) {
    Rig rig(land_view);
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -0.4F, -1}, .intensity = 3, .shadow_distance = 300.0F}});
    rig.scene.add_terrain(
        terrain_of({-128, -128}, 256, 129, [](glm::dvec2 place) { return 30 * std::exp(-place.y * place.y / 200); }));
    const Camera camera{.position = {0, 3, 70}, .target = {0, 3, 0}};
    const auto settled = [&] {
        for (int frame = 0; frame < 2; ++frame) rig.draw(camera);
        return rig.draw(camera).pass("opaque").instances_drawn;
    };
    const std::uint64_t bare = settled();
    const ModelId model = rig.model(cube());
    for (int index = 0; index < 50; ++index) rig.scene.add_instance({model, {.position = {index - 25.0, 1, -60}}});
    EXPECT_EQ(settled(), bare);
    const Image above = rig.draw(from_above(200)).picture;
    EXPECT_LT(pixel_at(above, 0.5, 0.3).g, 10);
    EXPECT_GT(pixel_at(above, 0.5, 0.8).g, 100);
}

TEST(Terrain, LooksTheSameFarFromTheOriginAndWithZUp) {
    Rig rig(land_view);
    World world{.lighting = sunny, .terrains = {painted_hills()}};
    // Mottling, and the noise at the layers' edges, are tied to the place.
    world.terrains.front().layers.resize(1);
    world.terrains.front().layers.front().mottling = 0;
    rig.scene.add_world(world);
    const Image expected = rig.draw(hill_walk).picture;

    Rig upright(land_view, {.up = UpAxis::z});
    upright.scene.add_world(world);
    EXPECT_TRUE(
        alike_pictures(upright.draw({.position = {-40, -150, 26}, .target = {}, .far_plane = 1000}).picture, expected));

    Rig far(land_view);
    world.terrains.front().corner.x += 4e6;
    far.scene.add_world(world);
    EXPECT_TRUE(alike_pictures(
        far.draw({.position = {4e6 - 40, 26, 150}, .target = {4e6, 0, 0}, .far_plane = 1000}).picture, expected));
}

}  // namespace
}  // namespace highvane::test
