// The parts of the viewer that need no window.
#include "tools/program.h"
#include "viewer/controls.h"
#include "viewer/loading.h"
#include "viewer/outlines.h"
#include "viewer/recorder.h"
#include "viewer/selection.h"
#include "viewer/setting_values.h"
#include "viewer/shortcuts.h"

#include <cmath>
#include <thread>

namespace highvane::tools::viewer {
namespace {

TEST(SettingValues, OfferOnlyWhatEachSettingTakes) {
    for (const SettingInfo& info : setting_table()) {
        SCOPED_TRACE(info.name);
        const auto values = values_of(info);
        const auto* range = std::get_if<NumberRange>(&values);
        const Choices choices =
            range ? Choices{fmt::to_string(range->least), fmt::to_string(range->most)} : std::get<Choices>(values);
        EXPECT_GE(choices.size(), 2U);
        for (const std::string& choice : choices) EXPECT_NO_THROW(Settings().set(info.name, choice)) << choice;
    }
    EXPECT_THAT(std::get<Choices>(values_of({"shadow_size", {}, "64 to 256"})),
                testing::ElementsAre("64", "128", "256"));
    EXPECT_TRUE(std::get<NumberRange>(values_of({"cascades", {}, "1 to 4"})).whole);
    EXPECT_FALSE(std::get<NumberRange>(values_of({"exposure", {}, "0 to 4"})).whole);
}

TEST(Selection, NamesTerrainToo) {
    Subject subject;
    subject.scene.add_terrain({.size = {8, 8}, .samples = {2, 2}, .heights = {1, 1, 1, 1}, .name = "moor"});
    const RayHit hit = subject.scene.cast_ray({.ray = {{2, 5, 2}, {0, -1, 0}}}).value();
    EXPECT_THAT(facts_text(selection_of(subject, hit)),
                testing::StartsWith(R"(terrain "moor", tag 0, position 2.000,1.000)"));
}

TEST(Pilot, FollowsItsPathRoundUntilItIsSteered) {
    Pilot pilot;
    pilot.start({.keys = {{0, {0, 1, 0}, {0, 1, -1}}, {4, {8, 1, 0}, {8, 1, -1}}}}, {{-9, 0, -9}, {9, 9, 9}});
    EXPECT_EQ(pilot.mode, Pilot::Mode::fly);
    pilot.steer({});
    pilot.advance(5);
    EXPECT_EQ(pilot.camera().position, (Position{2, 1, 0}));
    pilot.speed = 3;
    pilot.steer({.travel = {0, 0, 2}});
    pilot.advance(7);
    EXPECT_EQ(pilot.camera().position, (Position{2, 1, -6}));
    pilot.steer({.travel = {0, 0, 1e13F}});
    EXPECT_EQ(pilot.camera().position, (Position{2, 1, -6})) << "it left the space that can be drawn";
}

TEST(Pilot, KeepsAUsableCameraAtAnyScaleAndZoom) {
    for (const double side : {1e-3, 1.0, 1e5}) {
        for (const float wheel : {-500.F, 500.F}) {
            const Bounds bounds{{1e6, 0, 0}, {1e6 + side, side, side}};
            Pilot pilot;
            pilot.start({.camera = Camera::framing(bounds, {4, 3})}, bounds);
            pilot.steer({.orbit = {0.3F, 9}, .wheel = wheel});
            const Camera& camera = pilot.camera();
            const double range = camera.position.y - camera.target.y;
            EXPECT_LT(*camera.near_plane, range);
            EXPECT_GT(*camera.far_plane, range + side / 2);
            EXPECT_NEAR(camera.ray_through({2, 1.5F}, {4, 3}).direction.y, -1, 1e-3);
        }
    }
}

TEST(Pilot, ZoomsAnOrthographicCameraByItsHeight) {
    Pilot pilot;
    pilot.start({.camera = {.position = {0, 50, 0}, .target = {0, 0, 0}, .height = 20}}, {{-9, 0, -9}, {9, 9, 9}});
    pilot.steer({.pan = {0.5F, 0}, .wheel = 1});
    EXPECT_FLOAT_EQ(*pilot.camera().height, 17);
    EXPECT_NEAR(pilot.camera().position.x, -8.5, 1e-5);
}

TEST(Controls, TakeAShakyClickForAClickAndLeaveTheHudsDragsAlone) {
    Controls controls;
    const Controls::Frame frame{.size = {100, 100}};
    controls.read({.motion = {50, 0}, .pressed = Button::left}, frame);
    const auto click = controls.read({.cursor = Vec2{7, 8}, .motion = {2, 1}, .released = Button::left}, frame);
    EXPECT_EQ(click.click, (Vec2{7, 8}));
    EXPECT_EQ(click.steering, Steering{});

    controls.read({.pressed = Button::left}, {.over_hud = true});
    EXPECT_EQ(controls.read({.motion = {50, 0}}, frame).steering, Steering{});
}

TEST(Recorder, KeepsPausesInTwoKeysAndMotionAtTheRateOfPlayback) {
    const auto at = [](double x) { return Camera{.position = {x, 0, 0}, .target = {x, 0, -1}}; };
    Recorder recorder(at(0));
    for (int frame = 1; frame <= 1000; ++frame) recorder.add(at(0), 0.002);
    EXPECT_EQ(recorder.path().keys.size(), 2U);
    for (int frame = 1; frame <= 1000; ++frame) recorder.add(at(frame / 100.0), 0.001);
    EXPECT_THAT(recorder.path().keys, testing::SizeIs(testing::AllOf(testing::Ge(30), testing::Le(34))));
    EXPECT_NEAR(recorder.path().at(1.99).position.x, 0, 1e-9);
    EXPECT_NEAR(recorder.path().at(2.5).position.x, 5, 1e-6);
}

TEST(Outlines, EndTheFrustumAtTheFarPlane) {
    const auto lines = frustum_lines({.fov = 90, .near_plane = 1, .far_plane = 10}, {200, 100}, {{}, {99, 99, 99}});
    ASSERT_EQ(lines.size(), 12U);
    for (const DebugLine& line : lines) {
        EXPECT_THAT(line.to.z, testing::AnyOf(testing::DoubleNear(-1, 1e-4), testing::DoubleNear(-10, 1e-4)));
        EXPECT_NEAR(std::abs(line.to.x), -2 * line.to.z, 1e-4);
    }
}

TEST_F(Program, AWatchTellsOfAChangeOnceItHasSettled) {
    FileWatch watch;
    watch.add(path("later"));
    EXPECT_FALSE(watch.changed() || watch.changed());
    for (const char* text : {"half", "the whole"}) {
        std::ofstream(path("later")) << text;
        EXPECT_FALSE(watch.changed());
    }
    EXPECT_TRUE(watch.changed());
    EXPECT_FALSE(watch.changed());
}

TEST_F(Program, LoadingTellsItsProgress) {
    Loading loading({.name = path("pair.world.json").string()}, {}, {4, 4});
    std::optional<Loading::Result> result;
    for (; !result; result = loading.take()) std::this_thread::yield();
    EXPECT_EQ(loading.status().share, 1);
    EXPECT_EQ(result->subject.instances.size(), 2U);
    EXPECT_EQ(result->bounds.max, (Position{2, 2, 0}));
}

TEST(Docs, ViewerPageListsEveryKey) {
    std::ostringstream page;
    page << std::ifstream(HIGHVANE_DOCS_DIR "/viewer.md").rdbuf();
    for (const Shortcut& shortcut : shortcuts())
        EXPECT_THAT(page.str(),
                    testing::HasSubstr(fmt::format("| `{}` | {} |", key_name(shortcut.key), shortcut.meaning)));
}

}  // namespace
}  // namespace highvane::tools::viewer
