// Cells and portals as a scene holds them: queries, worlds, and what it refuses.
#include <highvane/error.h>
#include <highvane/scene.h>

#include <gmock/gmock.h>

#include <cmath>

namespace highvane {
namespace {

auto blames(const std::string& thing, const std::string& cause) {
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(thing), testing::HasSubstr(cause)));
}

const Bounds hall_box{{0, 0, 0}, {4, 3, 8}};
const std::vector<Position> door_corners{{1, 0, 0}, {2, 0, 0}, {2, 2, 0}, {1, 2, 0}};

TEST(Cells, OfAWorldComeInTheScenesSpaceAndUnderItsHandles) {
    Scene scene({.up = UpAxis::z, .units_per_metre = 10});
    scene.add_cell({.box = {{-9, -9, -9}, {-8, -8, -8}}});
    scene.add_world({.lights = {{{.cells = {World::cell(0), outside}}}},
                     .cells = {{.box = hall_box, .planes = {{0, -1, -1, 8}}, .name = "hall"}},
                     .portals = {{{outside, World::cell(0)}, door_corners}}});
    const CellId hall = scene.cell_at({20, -40, 10});
    EXPECT_EQ(scene.cell(hall).name, "hall");
    EXPECT_EQ(scene.cell_at({20, -75, 10}), outside);
    EXPECT_THAT(scene.light(scene.lights().at(0)).cells, testing::ElementsAre(hall, outside));
    EXPECT_EQ(scene.portal(scene.portals().at(0)).between[1], hall);
    EXPECT_NEAR(scene.portal(scene.portals().at(0)).corners[2].z, 20, 1e-4);
}

TEST(Cells, BadOnesAndBadPortalsAreRefusedByName) {
    Scene scene;
    EXPECT_THAT([&] { scene.add_cell({.name = "void"}); }, blames("void", "max"));
    EXPECT_THAT([&] { scene.add_cell({.box = hall_box, .planes = {{1, 0, 0, -9}}, .name = "void"}); },
                blames("void", "nothing"));
    EXPECT_THAT([&] { scene.add_cell({.box = hall_box, .transform = {.scale = {1, 0, 1}}, .name = "flat"}); },
                blames("flat", "flattens"));
    const CellId hall = scene.add_cell({hall_box});
    const auto adding = [&](const std::vector<Position>& corners, CellId other = outside) {
        return [=, &scene] { scene.add_portal({.between = {hall, other}, .corners = corners, .name = "gate"}); };
    };
    EXPECT_THAT(adding(door_corners, {7, 1}), blames("gate", "cell 7"));
    EXPECT_THAT(adding(door_corners, hall), blames("gate", "both sides"));
    EXPECT_THAT(adding({{0, 0, 0}, {1, 0, 0}}), blames("gate", "2 corners"));
    EXPECT_THAT(adding({{0, 0, 0}, {1, 0, 0}, {1, 1, 0.3}, {0, 1, 0}}), blames("gate", "not flat"));
    EXPECT_THAT(adding({{0, 0, 0}, {2, 0, 0}, {0.5, 0.5, 0}, {0, 2, 0}}), blames("gate", "not convex"));
    EXPECT_THAT(adding({{0, 0, 0}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}}), blames("gate", "not convex"));
    EXPECT_THAT(adding({{0, 0, 0}, {1, 0, 0}, {NAN, 1, 0}}), blames("gate", "nan"));
    EXPECT_THAT([&] { scene.add_world({.portals = {{{outside, World::cell(0)}, door_corners, true, "gate"}}}); },
                blames("gate", "no cell 0"));
    EXPECT_THAT([&] { scene.add_instance({.name = "keg", .cells = {{7, 1}}}); }, blames("keg", "cell 7"));
    EXPECT_TRUE(scene.portals().empty());
}

}  // namespace
}  // namespace highvane
