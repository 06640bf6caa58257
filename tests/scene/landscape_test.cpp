// Terrain, scatter and water as a scene holds them: queries, and what it refuses.
#include <highvane/error.h>
#include <highvane/scene.h>

#include <gmock/gmock.h>

#include <cmath>

namespace highvane {
namespace {

auto names(const std::string& thing, const std::string& cause) {
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(thing), testing::HasSubstr(cause)));
}

/// One cell of 10 by 20, whose last sample is raised.
Terrain one_cell() {
    return {.corner = {100, 5, 200},
            .size = {10, 20},
            .samples = {2, 2},
            .heights = {0, 0, 0, 8},
            .name = "knoll",
            .tag = 7};
}

TEST(Ground, IsThatOfTheTrianglesThatAreDrawn) {
    Scene scene;
    const TerrainId id = scene.add_terrain(one_cell());
    EXPECT_NEAR(scene.ground_at({105, 99, 210}).value().position.y, 9, 1e-6);
    EXPECT_NEAR(scene.ground_at({109, -9, 205}).value().position.y, 7, 1e-6);
    EXPECT_NEAR(scene.ground_at({109, 0, 205}).value().normal.z, -0.4 / std::hypot(1, 0.4), 1e-6);
    EXPECT_EQ(scene.ground_at({105, 0, 210}).value().terrain, id);
    EXPECT_FALSE(scene.ground_at({99, 0, 210}));
    EXPECT_FALSE(scene.ground_at({NAN, 0, 210}));
    EXPECT_EQ(scene.bounds().value().max, (Position{110, 13, 220}));

    Terrain higher = one_cell();
    higher.corner.y = 50;
    const TerrainId upper = scene.add_terrain(higher);
    EXPECT_EQ(scene.ground_at({105, 0, 210}).value().terrain, upper);
}

TEST(Ground, FollowsEditsAndTheScenesSpace) {
    Scene scene({.up = UpAxis::z, .units_per_metre = 100});
    scene.add_world({.terrains = {one_cell()}});
    EXPECT_NEAR(scene.ground_at({10500, -21000, 0}).value().position.z, 900, 1e-3);
    const std::array<float, 1> height{0};
    scene.edit_terrain(scene.terrains().at(0), {.first = {1, 1}, .samples = {1, 1}, .heights = height});
    EXPECT_NEAR(scene.ground_at({10500, -21000, 0}).value().position.z, 500, 1e-3);
}

TEST(Ground, StopsRaysWhereItsHeightSays) {
    Scene scene;
    Terrain hills{.size = {200, 200}, .samples = {101, 101}, .tag = 7};
    for (int index = 0; index < 101 * 101; ++index)
        hills.heights.push_back(9 * std::sin(static_cast<float>(index) * 0.19F));
    const TerrainId id = scene.add_terrain(hills);
    for (int turn = 0; turn < 40; ++turn) {
        const Vec3 way{std::cos(static_cast<float>(turn)), -0.5F, std::sin(static_cast<float>(turn))};
        const RayHit hit = scene.cast_ray({.ray = {{100, 30, 100}, way}}).value();
        EXPECT_EQ(hit.terrain, id);
        EXPECT_EQ(hit.tag, 7);
        EXPECT_NEAR(hit.position.y, scene.ground_at(hit.position).value().position.y, 1e-3);
    }
    EXPECT_FALSE(scene.cast_ray({.ray = {{100, 30, 100}, {0, -1, 0}}, .layers = 2}));
}

TEST(Landscape, BadValuesAreRefusedByNameAndChangeNothing) {
    Scene scene;
    const auto adding = [&](const auto& spoil) {
        return [&scene, spoil] {
            Terrain terrain = one_cell();
            spoil(terrain);
            scene.add_terrain(terrain);
        };
    };
    EXPECT_THAT(adding([](Terrain& it) { it.samples = {8194, 2}; }), names("knoll", "8193"));
    EXPECT_THAT(adding([](Terrain& it) { it.heights.pop_back(); }), names("knoll", "3 heights for 4 samples"));
    EXPECT_THAT(adding([](Terrain& it) { it.heights[2] = NAN; }), names("knoll", "heights[2]"));
    EXPECT_THAT(adding([](Terrain& it) { it.layers.resize(33); }), names("knoll", "limit of 32"));
    EXPECT_THAT(adding([](Terrain& it) { it.layers = {{}, {.tile = 0}}; }), names("layers[1]", "tile"));
    EXPECT_TRUE(scene.terrains().empty());

    const TerrainId id = scene.add_terrain(one_cell());
    EXPECT_THAT([&] { scene.edit_terrain(id, {.first = {1, 1}, .samples = {2, 1}}); }, names("knoll", "reach past"));
    EXPECT_THAT([&] { scene.add_water({.size = {0, 1}, .name = "mere"}); }, names("mere", "size"));
    EXPECT_THAT([&] { scene.set_lighting({.sky = Sky{.overcast = 2}}); }, names("sky", "overcast"));

    const ModelId model = scene.add_model(Model{});
    EXPECT_THAT([&] { scene.add_scatter({.model = model, .density = 101, .name = "moss"}); }, names("moss", "density"));
    scene.add_scatter({.model = model, .density = 100, .name = "moss"});
    EXPECT_THAT(adding([](Terrain& it) { it.size = {1000, 1000}; }), names("moss", "give it a distance"));
    EXPECT_EQ(scene.terrains().size(), 1);
}

}  // namespace
}  // namespace highvane
