// Cells and portals: what they cull, what they light, and what is cut out of the outside.
#include "render/support/land.h"

#include <random>

namespace highvane::test {
namespace {

constexpr ViewOptions room_view{.size = {160, 90}};
const Vec4 pure_red{1, 0, 0, 1};

enum class Side : std::uint8_t { west, east, north, south };

/// Builds rooms of 6 by 3 by 6 from slabs. A doorway is 2 wide and 2.4 high.
struct Builder : Rig {
    explicit Builder(const ViewOptions& options = room_view) : Rig(options) {
        scene.set_lighting({.ambient = {0.6F, 0.6F, 0.6F}, .background = {1, 0, 1}});
        settings().occlusion_culling = false;
    }

    InstanceId slab(glm::dvec3 low, glm::dvec3 high, ModelId what) {
        const glm::vec3 half = (high - low) / 2.0;
        const glm::dvec3 middle = (low + high) / 2.0;
        return scene.add_instance(
            {what, {.position = {middle.x, middle.y, middle.z}, .scale = {half.x, half.y, half.z}}});
    }

    /// With its floor and its ceiling, at a place on the grid of rooms.
    CellId room(glm::dvec2 place, Cell cell = {}) {
        const glm::dvec3 low(place.x * 6, 0, place.y * 6);
        cell.box = {{low.x, 0, low.z}, {low.x + 6, 3, low.z + 6}};
        for (const double height : {0, 3})
            slab(low + glm::dvec3(0, height - 0.1, 0), low + glm::dvec3(6, height + 0.1, 6), stone);
        return scene.add_cell(std::move(cell));
    }

    /// @returns the portal of its doorway, which it has if `between` are two cells.
    PortalId wall(glm::dvec2 place, Side side, std::array<CellId, 2> between = {}) {
        const bool along_x = side >= Side::north;
        const glm::dvec3 start(place.x * 6 + (side == Side::east ? 6 : 0), 0,
                               place.y * 6 + (side == Side::south ? 6 : 0));
        const auto at = [&](double along, double up, double across) {
            return start + (along_x ? glm::dvec3(along, up, across) : glm::dvec3(across, up, along));
        };
        const bool open = between[0] != between[1];
        slab(at(0, 0, -0.1), at(2, 3, 0.1), stone);
        slab(at(4, 0, -0.1), at(6, 3, 0.1), stone);
        slab(at(2, open ? 2.4 : 0, -0.1), at(4, 3, 0.1), stone);
        if (!open) return {};
        Portal portal{between};
        for (const glm::dvec3 corner : {at(2, 0, 0), at(4, 0, 0), at(4, 2.4, 0), at(2, 2.4, 0)})
            portal.corners.push_back({corner.x, corner.y, corner.z});
        return scene.add_portal(portal);
    }

    /// One room with a door to the south and, if asked, another to the north.
    std::pair<CellId, PortalId> house(glm::dvec2 place, Cell cell = {}, bool back_door = false) {
        const CellId id = room(place, std::move(cell));
        wall(place, Side::west);
        wall(place, Side::east);
        wall(place, Side::north, {back_door ? id : outside, outside});
        return {id, wall(place, Side::south, {id, outside})};
    }

    InstanceId prop(Position position, Vec4 color = pure_red, float size = 0.3F) {
        return scene.add_instance(
            {props, {.position = position, .scale = {size, size, size}}, {color.x, color.y, color.z}});
    }

    /// It also holds the picture to that without portal culling.
    Shown look(const Camera& camera) {
        settings().portal_culling = false;
        unculled = draw(camera);
        settings().portal_culling = true;
        Shown shown = draw(camera);
        EXPECT_TRUE(shown.picture == unculled.picture);
        return shown;
    }
    std::size_t red_seen(const Camera& camera) { return count_pixels(look(camera).picture, is_reddish); }

    ModelId stone = model(cube(), {.base_color = {0.7F, 0.7F, 0.7F, 1}, .metallic = 0});
    ModelId props = model(cube(), unlit());
    Shown unculled;
};

Camera standing(Position position, Position target) {
    return {.position = position, .target = target, .fov = 70, .far_plane = 500};
}

class OnEachCuller : public testing::TestWithParam<bool> {};

TEST_P(OnEachCuller, ARingOfRoomsLooksTheSameOnEveryStepThroughADoorway) {
    Builder rig({.size = {96, 54}});
    rig.settings().gpu_culling = GetParam();
    const std::array<glm::dvec2, 4> places{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    std::array<CellId, 4> cells;
    for (std::size_t index = 0; index < 4; ++index) {
        const glm::dvec2 place = places.at(index);
        cells.at(index) = rig.room(place);
        rig.wall(place, place.x == 0 ? Side::west : Side::east);
        rig.wall(place, place.y == 0 ? Side::north : Side::south);
        rig.prop({place.x * 6 + 3, 1, place.y * 6 + 3},
                 {static_cast<float>(place.x), static_cast<float>(place.y), 0.5F, 1});
    }
    rig.wall({0, 0}, Side::east, {cells[0], cells[1]});
    rig.wall({1, 0}, Side::south, {cells[2], cells[1]});
    rig.wall({1, 1}, Side::west, {cells[2], cells[3]});
    rig.wall({0, 1}, Side::north, {cells[3], cells[0]});
    for (const int millimetres : {-400, -101, -100, -99, -3, -2, -1, 0, 1, 2, 3, 99, 100, 101, 400}) {
        const double x = 6 + millimetres / 1000.0;
        for (const Position target : {Position{12, 1, 4}, {0, 1, 5}, {x, 1, 9}, {x + 0.01, 9, 3}}) {
            EXPECT_EQ(count_pixels(rig.look(standing({x, 1.5, 3}, target)).picture, is_gap), 0) << millimetres;
        }
    }
    EXPECT_EQ(rig.look(standing({3, 1.5, 3}, {0, 1.5, 0})).statistics.counters.cells_visible, 1);
    EXPECT_EQ(rig.unculled.statistics.counters.cells_visible, 4);
}

TEST_P(OnEachCuller, OnlyWhatOpenPortalsShowIsDrawn) {
    Builder rig;
    rig.settings().gpu_culling = GetParam();
    const auto [near_house, near_door] = rig.house({0, 0});
    rig.house({0, 3}, {}, true);
    rig.prop({3, 1, 21});
    for (int index = 0; index < 20; ++index) rig.prop({0.6, 0.5, 19 + index / 5.0}, {0, 1, 0, 1}, 0.05F);
    const Camera across_street = standing({3, 1.5, 2}, {3, 1.5, 20});

    EXPECT_GT(rig.red_seen(across_street), 0);
    const Shown both = rig.look(across_street);
    EXPECT_EQ(both.statistics.counters.cells_visible, 2);
    EXPECT_LE(both.pass("opaque").instances_drawn + 20, rig.unculled.pass("opaque").instances_drawn)
        << "the clutter beside the door";

    rig.scene.set_open(near_door, false);
    const Shown shut = rig.draw(across_street);
    EXPECT_EQ(shut.statistics.counters.cells_visible, 1);
    EXPECT_EQ(count_pixels(shut.picture, is_reddish), 0);
    EXPECT_LT(shut.statistics.counters.upload_bytes, 8 * 1024);
    rig.scene.set_open(near_door, true);
    EXPECT_GT(rig.red_seen(standing({3, 1.5, 27}, {3, 1, 21})), 20);
    EXPECT_GT(rig.red_seen({.position = {3, 1.5, 40}, .target = {3, 1.5, 0}, .height = 9, .far_plane = 99}), 20);
    EXPECT_EQ(rig.look(standing({12, 1.5, 21}, {3, 1, 24})).statistics.counters.cells_visible, 0);
}

INSTANTIATE_TEST_SUITE_P(Portals, OnEachCuller, testing::Bool());

TEST(Cells, MembershipFollowsMoversEditsAndTheHostsWord) {
    Builder rig;
    const auto [cell, door] = rig.house({0, 0});
    rig.scene.set_open(door, false);
    const Camera street = standing({3, 1.5, 14}, {3, 1, 0});
    const auto seen = [&] { return count_pixels(rig.draw(street).picture, is_reddish) > 0; };
    const InstanceId walker =
        rig.scene.add_instance({.model = rig.props, .tint = {1, 0, 0}, .mobility = Mobility::moving});
    for (const auto& [z, shows] : {std::pair(9.0, true), {3.0, false}, {5.9, true}, {4.0, false}}) {
        rig.scene.set_transform(walker, {.position = {3, 1, z}, .scale = {0.3F, 0.3F, 0.3F}});
        EXPECT_EQ(seen(), shows) << z;
    }
    Instance named = rig.scene.instance(walker);
    named.cells = {cell, outside};
    rig.scene.set_instance(walker, named);
    EXPECT_TRUE(seen());
    rig.scene.remove(walker);

    rig.prop({3, 0.5, 3});
    EXPECT_FALSE(seen());
    Cell cut = rig.scene.cell(cell);
    cut.planes = {{-1, 0, -1, 5}};
    rig.scene.set_cell(cell, cut);
    EXPECT_TRUE(seen()) << "the convex volume no longer holds it";
    cut.planes = {{-1, 0, -1, 8}};
    rig.scene.set_cell(cell, cut);
    EXPECT_FALSE(seen());
    rig.scene.remove(door);
    rig.scene.remove(cell);
    EXPECT_TRUE(seen());
}

TEST(Cells, ThatComeAndGoInAnyOrderLeaveNothingBehind) {
    Builder rig({.size = {48, 27}});
    constexpr int rooms = 60;
    for (int room = 0; room < rooms; ++room) rig.slab({room * 6 + 1, 0, 0}, {room * 6 + 23, 1, 6}, rig.stone);
    rig.prop({4, 1.5, 3});
    const Camera inside = standing({1, 1.5, 3}, {4, 1.5, 3});
    std::vector<double> starts(rooms);
    for (int room = 0; room < rooms; ++room) starts[room] = room * 6;
    std::mt19937 random(1);
    std::uint64_t settled = 0;
    for (int round = 0; round < 20; ++round) {
        for (const CellId cell : rig.scene.cells()) rig.scene.remove(cell);
        std::ranges::shuffle(starts, random);
        for (const double x : starts) rig.scene.add_cell({.box = {{x, -1, -1}, {x + 6, 4, 7}}});
        const Shown shown = rig.draw(inside);
        EXPECT_GT(count_pixels(shown.picture, is_reddish), 0);
        EXPECT_EQ(shown.pass("opaque").instances_drawn, 2) << "the prop, and the one slab that starts in this room";
        if (round == 3) settled = rig.renderer.device_memory();
    }
    EXPECT_EQ(rig.renderer.device_memory(), settled);
}

TEST(Cells, AStreetOfFiftyHousesTakesAsManyCallsAsOneOfFive) {
    const auto counters = [](int houses) {
        Builder rig;
        rig.settings().occlusion_culling = true;
        const ModelId glass = rig.model(cube(), {.base_color = {0, 0, 1, 0.5F}, .blend = Blend::alpha});
        const ModelId curtain = rig.model(quad(), {.double_sided = true});
        for (int index = 0; index < houses; ++index) {
            const int from_middle = index - houses / 2;
            const double x = from_middle * 6.0 * 1.25;
            rig.house({x / 6, 0});
            for (const ModelId what : {glass, curtain, rig.props}) rig.slab({x + 1, 0.2, 4}, {x + 5, 1, 5}, what);
        }
        const Camera camera{.position = {3, 2, 150}, .target = {3, 2, 0}, .fov = 90};
        rig.draw(camera);
        return rig.draw(camera).statistics.counters;
    };
    const Counters many = counters(50);
    EXPECT_EQ(many.cells_visible, 50);
    EXPECT_EQ(many.draw_calls, counters(5).draw_calls);
}

TEST(Cells, BlendedSurfacesStayInOrderAcrossThemAndCostNothingWhenHidden) {
    Builder rig;
    rig.house({0, 0});
    const auto pane = [&](double z, Vec4 color) {
        rig.place(quad(), {.shading = Shading::unlit, .base_color = color, .double_sided = true, .blend = Blend::alpha},
                  {.position = {3, 1.2, z}});
    };
    pane(4, {0, 1, 0, 0.9F});
    pane(2, {1, 0, 0, 0.9F});
    EXPECT_GT(pixel_at(rig.look(standing({3, 1.2, 9}, {3, 1.2, 0})).picture).g, 220);
    EXPECT_EQ(rig.look(standing({3, 1.2, -9}, {3, 1.2, 0})).pass("ordered").draw_calls, 0);
    pane(8, {1, 0, 0, 0.9F});
    EXPECT_GT(pixel_at(rig.look(standing({3, 1.2, 0.5}, {3, 1.2, 9})).picture).r, 220);
}

TEST(Cells, OutdoorPassesAreSkippedUnlessTheOutsideOrTheSunGetsIn) {
    Builder rig;
    rig.settings().shadow_cache = false;
    rig.house({0, 0});
    rig.scene.add_terrain(terrain_of({-100, 10}, 200, 129, [](glm::dvec2) { return -1; }));
    rig.scene.add_water({.corner = {-100, -0.5, -200}, .size = {200, 190}});
    const Camera back_to_door = standing({3, 1.5, 5}, {3, 0.5, 0});
    const auto under_sun = [&](Vec3 direction) {
        rig.scene.set_lighting({.sun = Sun{.direction = direction, .intensity = 3}, .ambient = {0.1F, 0.1F, 0.1F}});
        rig.settings().portal_culling = false;
        rig.unculled = rig.draw(back_to_door);
        rig.settings().portal_culling = true;
        Shown shown = rig.draw(back_to_door);
        EXPECT_TRUE(alike_pictures(shown.picture, rig.unculled.picture));
        return shown;
    };
    const Shown dark = under_sun({0, -1, 1});
    EXPECT_EQ(dark.pass("sun_shadows").triangles + dark.pass("reflection").triangles + dark.pass("water").draw_calls,
              0);
    EXPECT_GT(rig.unculled.pass("sun_shadows").triangles, 0);

    const Shown sunlit = under_sun({0, -0.4F, -1});
    EXPECT_GT(pixel_at(sunlit.picture, 0.5, 0.7).g, pixel_at(dark.picture, 0.5, 0.7).g + 40)
        << "the door is behind the camera";
    EXPECT_EQ(rig.draw(standing({3, 1.5, 5}, {3, 1.5, 9})).statistics.counters.pipelines_built, 0);
}

TEST(Cells, PortalsHideNoLightAndNoShadow) {
    Builder rig;
    rig.house({0, 0});
    rig.scene.set_lighting({});
    const Camera back_to_door = standing({3, 1.5, 4}, {3, 1.5, 0});
    rig.scene.add_light({.position = {3, 1.5, 9}, .intensity = 200, .range = 20, .shadows = true});
    EXPECT_GT(pixel_at(rig.look(back_to_door).picture).g, 100);
    rig.prop({3, 1.5, 7.5});
    EXPECT_LT(pixel_at(rig.look(back_to_door).picture).g, 10);
}

TEST(Cells, ConfineLightsAndHaveTheirOwnAmbientAndFogUnderEveryPreset) {
    Builder rig;
    rig.scene.set_lighting({.ambient = {0, 0, 0.5F}});
    // One floor runs through two cells and on outside.
    rig.slab({-6, -1, -3}, {12, 0.01, 3}, rig.stone);
    const CellId lit = rig.scene.add_cell({.box = {{0, 0, -3}, {6, 3, 3}}, .ambient = Vec3{}});
    const CellId misty = rig.scene.add_cell({.box = {{6, 0, -3}, {12, 3, 3}}, .fog = Fog{{0, 1, 0}, 0, 1}});
    rig.scene.add_light({.position = {0.5, 2, 0}, .color = {1, 0, 0}, .intensity = 20, .range = 9, .cells = {lit}});
    const Camera above = from_above(9, {3, 0});
    for (const Image& picture : {rig.draw(above).picture, rig.reference(above)}) {
        EXPECT_TRUE(near_color(pixel(picture, 47, 45), encoded({0, 0, 0.35})));
        EXPECT_GT(pixel(picture, 53, 45).r, 150);
        EXPECT_EQ(pixel(picture, 53, 45).b, 0);
        EXPECT_TRUE(near_color(pixel(picture, 113, 45), {0, 255, 0, 255}));
    }
    EXPECT_THAT([&] { rig.scene.remove(lit); }, refused("in use"));
    rig.scene.remove(misty);
    EXPECT_TRUE(near_color(pixel(rig.draw(above).picture, 113, 45), encoded({0, 0, 0.35})));
}

TEST(CutOutCells, TheGroundAndWaterNeitherCoverAHatchNorShowInTheCellar) {
    for (const std::uint32_t msaa : {1, 4}) {
        Builder rig;
        rig.settings().msaa = msaa;
        Terrain ground = level_ground(64);
        ground.layers = {{.tint = {0, 1, 0}}};
        rig.scene.add_terrain(ground);
        rig.scene.add_water({.corner = {-32, -2, -32}, .size = {64, 64}, .clarity = 0.1F});
        const CellId cellar = rig.scene.add_cell({.box = {{-4, -4, -4}, {4, 0, 4}}, .cut_out = true});
        const PortalId hatch =
            rig.scene.add_portal({{outside, cellar}, {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}});
        rig.slab({-4, -4.2, -4}, {4, -3.9, 4}, rig.model(cube(), unlit(pure_red)));

        const Camera above{.position = {0, 6, 0.5}, .target = {}};
        const Image picture = rig.look(above).picture;
        EXPECT_TRUE(near_color(pixel_at(picture), {255, 0, 0, 255}));
        EXPECT_NEAR(static_cast<double>(count_pixels(picture, is_reddish)), 26 * 26, 60);
        EXPECT_TRUE(same_picture(picture, rig.reference(above)));
        EXPECT_TRUE(near_color(pixel_at(rig.look(standing({0, -0.5, 3}, {0, -4, 0})).picture), {255, 0, 0, 255}));
        EXPECT_TRUE(near_color(pixel_at(rig.look(standing({0, -3, 3}, {0, -4, 0})).picture), {255, 0, 0, 255}));
        for (const double height : {0.01, 0.0, -0.01})
            EXPECT_TRUE(is_reddish(pixel_at(rig.look(standing({0, height, 0}, {0, -4, 0.1})).picture)));
        rig.scene.set_open(hatch, false);
        EXPECT_EQ(rig.red_seen(above), 0);
    }
}

TEST(CutOutCells, AHouseCanBeBiggerInside) {
    Builder rig;
    const CellId hall = rig.scene.add_cell({.box = {{-20, 0, -40}, {20, 9, 0}}, .cut_out = true});
    rig.scene.add_portal({{hall, outside}, {{-1, 0, 0}, {1, 0, 0}, {1, 3, 0}, {-1, 3, 0}}});
    rig.slab({-20, 0, -40}, {20, 9, -39}, rig.model(cube(), unlit(pure_red)));
    const ModelId green = rig.model(cube(), unlit({0, 1, 0, 1}));
    rig.scene.add_instance(
        {.model = green, .transform = {.position = {0, 2, -10}, .scale = {5, 2, 1}}, .cells = {outside}});
    rig.scene.add_instance({.model = green, .transform = {.position = {0, 2, 30}, .scale = {30, 30, 1}}});

    const Image street = rig.look(standing({0, 1.5, 9}, {0, 1.5, 0})).picture;
    EXPECT_TRUE(is_reddish(pixel_at(street)));
    EXPECT_EQ(pixel(street, 92, 45), Rgba(0, 255, 0, 255));
    EXPECT_TRUE(is_gap(pixel(street, 102, 43)));

    const Camera within = standing({0, 1.5, -20}, {0, 1.5, 0});
    const Image inside = rig.look(within).picture;
    EXPECT_EQ(pixel_at(inside), Rgba(0, 255, 0, 255));
    EXPECT_TRUE(is_gap(pixel(inside, 92, 45)));
    rig.renderer.render(rig.scene, rig.view, within, 0, {.camera_cell = outside});
    EXPECT_EQ(pixel(rig.view.read_color(), 92, 45), Rgba(0, 255, 0, 255));
}

TEST(Cells, ATurnedAndScaledWorldSealsAsItsOriginalDoes) {
    Builder rig;
    const Transform turn{.position = {5e6, 0, 0}, .rotation = Quaternion::about({0, 1, 0}, 33), .scale = {2, 2, 2}};
    for (const double x : {-3.0, 0.0}) rig.scene.add_cell({.box = {{x, 0, -3}, {x + 3, 3, 3}}, .transform = turn});
    const Camera camera = standing({5e6, 2, 30}, {5e6, 2, 0});
    Instance across{rig.props, turn, {1, 0, 0}};
    across.transform.position.y = 2;
    const InstanceId id = rig.scene.add_instance(across);
    EXPECT_EQ(rig.draw(camera).pass("opaque").instances_drawn, 0) << "it stands on the floor of both";
    across.transform.position.y = 4.1;
    rig.scene.set_instance(id, across);
    EXPECT_EQ(rig.draw(camera).pass("opaque").instances_drawn, 1);
}

TEST(Cells, TheDebugViewColoursThemAndOutlinesPortals) {
    Builder rig;
    rig.house({0, 0});
    rig.settings().debug_view = DebugView::cells;
    const Image picture = rig.draw(standing({3, 1.5, 10}, {3, 1.5, 0})).picture;
    EXPECT_FALSE(near_color(pixel_at(picture), pixel_at(picture, 0.3), 40));
    EXPECT_GT(count_pixels(picture, [](Rgba color) { return color == Rgba(0, 255, 0, 255); }), 60);
}

}  // namespace
}  // namespace highvane::test
