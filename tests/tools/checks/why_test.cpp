// `why`, and the list of drawn chunks that it stands on.
#include "measure/stage.h"
#include "tools/checks/yard.h"

namespace highvane {
namespace {

class Why : public Yard {
protected:
    Why() {
        write_square("pebble", 40, {{"name", "stone"}});
        place("pebble", {1, 1, 1}, 0.05)["name"] = "<pebble>";
        json glass = painted({1, 1, 1, 0.1});
        glass.update({{"name", "glass"}, {"alphaMode", "BLEND"}});
        write_square("pane", 1, glass);
        // In one plane, and each over the left half of the view.
        for (int pane = 0; pane < 6; ++pane) place("pane", {-9, 0, 2}, 9);
        world["sun"] = {{"direction", {0.2, -0.3, -1}}, {"intensity", 1}, {"shadows", true}};
        world["lights"] = {
            {{"type", "point"}, {"name", "flood"}, {"position", {0, 0, 3}}, {"range", 30}, {"shadows", true}},
            {{"type", "point"}, {"name", "candle"}, {"position", {1, 1, 0.2}}, {"range", 1}}};
        write_world();
    }
};

TEST_F(Why, ItemizedChunksAddUpToTheFramesCounters) {
    tools::Stage stage = tools::Stage::open({.input = {path("yard.world.json").string()},
                                             .renderer = {.validate = true},
                                             .view = {.size = {64, 48}},
                                             .settings = {{"shadow_size", "128"}}},
                                            [](const std::string& warning) { ADD_FAILURE() << warning; });
    const Camera camera = stage.subject().camera.at(0);
    for (const Preset preset : {Preset::standard, Preset::reference}) {
        stage.renderer().settings().apply(preset);
        stage.renderer().settings().shadow_cache = false;
        stage.renderer().settings().depth_prepass = DepthPrepass::off;
        stage.renderer().settings().near_first = false;
        EXPECT_TRUE(stage.draw(camera, 0).statistics.drawn.empty());
        const FrameStatistics frame = stage.draw(camera, 0, {.itemize = true}).statistics;
        std::map<std::string, std::uint64_t> listed;
        for (const DrawnChunk& chunk : frame.drawn) {
            const bool blended = stage.subject().scene.material(chunk.material).blend != Blend::none;
            const char* shadows = chunk.light ? "local_shadows" : "sun_shadows";
            listed[chunk.shadow ? shadows : (blended ? "ordered" : "opaque")] += chunk.triangles;
        }
        EXPECT_EQ(listed.size(), 4U);
        for (const auto& [name, triangles] : listed)
            EXPECT_EQ(triangles, std::ranges::find(frame.passes, name, &PassStatistics::name)->counters.triangles)
                << name;
    }
    EXPECT_THAT(stage.renderer().take_validation_messages(), testing::IsEmpty());
}

TEST_F(Why, NamesADensePebbleAStackOfPanesAndAFloodlight) {
    const json found = json_of(
        "why yard.world.json --size 96x64 --eye 0,0,5 --target 0,0,0 --set shadow_size=128 --validate "
        "--heat-map heat.png --report page.html");
    const json& reference = found["reference"];
    EXPECT_EQ(reference["triangles"][0]["name"], "<pebble>");
    EXPECT_EQ(reference["triangles"][0]["triangles"], 3200);
    EXPECT_THAT(reference["triangles"][0]["advice"], HasSubstr("simplify"));
    EXPECT_EQ(reference["shadows"][0]["name"], "<pebble>");
    EXPECT_EQ(row(reference["triangles"], "name", "tile")["copies"], 16);
    EXPECT_EQ(row(found["as_set"]["triangles"], "name", "tile")["copies"], 8);
    for (const json& preset : {found["as_set"], reference}) {
        const json& panes = preset["overdraw"][0];
        EXPECT_EQ(panes["name"], "pane");
        EXPECT_NEAR(panes["overdraw"], 3, 0.01);
        EXPECT_THAT(panes["advice"], HasSubstr("blended"));
        EXPECT_NEAR(row(preset["materials"], "name", "glass")["overdraw"], 3, 0.01);
        // The device's own count of the shading agrees. The wall fills 92% of the width.
        EXPECT_NEAR(preset["views"][0]["layers"], 3 + 0.92, 0.05);
        EXPECT_NEAR(row(preset["lights"], "name", "flood")["screen"], 0.92, 0.02);
        EXPECT_GT(row(preset["lights"], "name", "flood")["shadow_triangles"], 0);
        EXPECT_NEAR(row(preset["lights"], "name", "candle")["screen"], 0.06, 0.01);
    }
    EXPECT_GT(pixel("heat.png", 20, 20)[0], 150);
    EXPECT_LT(pixel("heat.png", 70, 20)[0], 50);
    EXPECT_THAT(contents("page.html"), testing::AllOf(HasSubstr("&#60;pebble&#62;"), Not(HasSubstr("<pebble>"))));
}

TEST_F(Why, WithNoCameraStandsOnTheFloorAndNotOnTheRoof) {
    world.erase("cameras");
    place("wall", {0, -2, 0}, 12)["rotation"] = {-1, 0, 0, 1};
    for (const int facing : {-1, 1}) place("wall", {0, 3, 0}, 12)["rotation"] = {facing, 0, 0, 1};
    write_world();
    const json views = json_of("why yard.world.json --size 48x32 --set shadow_size=64")["as_set"]["views"];
    ASSERT_EQ(views.size(), 4U);
    for (const json& view : views) EXPECT_NEAR(view["eye"][1], -0.3, 0.001);
    EXPECT_NE(views[0]["eye"], views[1]["eye"]);

    write("empty.world.json", R"({"highvane": 1})");
    EXPECT_EQ(json_of("why empty.world.json --size 8x8")["as_set"]["triangles"], json::array());
}

}  // namespace
}  // namespace highvane
