// `bench`, `ablate` and `inspect`. Times are given or ignored, and never judged.
#include "tools/checks/yard.h"

namespace highvane {
namespace {

TEST_F(Yard, BenchTracesEachFrameWithItsStagesAndPasses) {
    const json report = json_of("bench yard.world.json --size 64x48 --trials 2 --trace trace.json --validate");
    EXPECT_GT(report["counters"]["resource_binds"], 0);
    EXPECT_GT(report["counters"]["raster_changes"], 0);
    double stages = 0;
    for (const json& stage : report["cpu_stages"]) stages += stage["mean"].get<double>();
    EXPECT_GT(stages, 0);
    EXPECT_LE(stages, report["cpu_ms"]["mean"].get<double>() + 0.001);

    const json trace = json::parse(contents("trace.json"));
    std::map<std::string, int> counts;
    std::map<int, std::int64_t> track_ends;
    for (const json& event : trace["traceEvents"]) {
        if (event["ph"] != "X") continue;
        ++counts[event["name"]];
        EXPECT_GE(event["ts"], track_ends[event["tid"]]) << event;
        track_ends[event["tid"]] = event["ts"].get<std::int64_t>() + event["dur"].get<std::int64_t>();
    }
    EXPECT_EQ(counts["frame"], 8);
    EXPECT_EQ(counts["plan"], 8);
    EXPECT_GE(counts["opaque"], 8);
}

TEST_F(Yard, BenchHoldsItsFiguresAgainstOldOnesAndWritesOnePage) {
    json old = json_of("bench yard.world.json --size 64x48 --set occlusion_culling=off");
    old["trials"] = 1;
    old["passes"]["<b>gone"] = old["passes"]["opaque"];
    write("old.json", old.dump());
    const json report = json_of("bench yard.world.json --size 64x48 --against old.json --report page.html --validate");
    EXPECT_EQ(row(report["against"], "figure", "frame_ms")["verdict"], "unknown");
    EXPECT_EQ(row(report["against"], "figure", "pass <b>gone")["after"], 0);
    EXPECT_EQ(row(report["against"], "figure", "instances_drawn")["change"], -8);
    EXPECT_THAT(report["bound"]["by"], testing::AnyOf("cpu", "geometry", "pixels"));
    EXPECT_THAT(contents("page.html"),
                testing::AllOf(HasSubstr("<polyline"), HasSubstr("data:image/png;base64,iVBORw0KGgo"),
                               HasSubstr("occlusion_culling was off"), Not(HasSubstr("<b>")), Not(HasSubstr("http:"))));

    old["frame_ms"]["mean"] = "fast";
    write("old.json", old.dump());
    expect_failure(2, "bench yard.world.json --against old.json", "old.json: frame_ms.mean: expected a number");
    expect_failure(2, "bench yard.world.json --against old.json --trace old.json", "already");
}

TEST_F(Yard, AblateCountsWhatEachSwitchOrValueChanges) {
    // Its camera walks into new shadows, which no trial may inherit from the one before.
    world["sun"] = {{"direction", {0.2, -0.3, -1}}, {"intensity", 1}, {"shadows", true}, {"shadow_distance", 10}};
    world["cameras"]["front"]["keys"][1] = {{"time", 0.1}, {"position", {3, 0, 5}}, {"target", {3, 0, 0}}};
    write_world();
    const json results = json_of(
        "ablate yard.world.json --size 64x48 --set shadow_size=128 --frames 3 --trials 2 --validate --only "
        "occlusion_culling "
        "--only gpu_skinning --sweep exposure=1,1,0.2")["results"];
    ASSERT_EQ(results.size(), 4U);
    EXPECT_LT(results[0]["triangles"], 0);
    EXPECT_EQ(results[0]["picture"], "same");
    for (const char* key : {"draw_calls", "indirect_commands", "triangles", "changed_pixels"})
        EXPECT_EQ(results[1][key], 0) << key;
    EXPECT_EQ(results[2]["picture"], "same");
    EXPECT_EQ(results[3]["picture"], "different");
    EXPECT_TRUE(results[3]["margin_ms"].is_number());

    expect_failure(2, "ablate yard.world.json --only lodd", R"(did you mean "lod"?)");
    expect_failure(2, "ablate yard.world.json --sweep msaa=4", "at least two");
    expect_failure(2, "ablate yard.world.json --sweep msaa=1,3", "1 or 4");
}

TEST_F(Yard, AblatePrintsALineForEachSwitch) {
    const std::string text = output_of("ablate yard.world.json --size 32x24 --frames 1 --trials 1");
    const json settings = json_of("settings");
    for (const auto& [name, setting] : settings.items()) {
        const auto line = testing::ContainsRegex("\n" + name + " +off +on [^\n]* noise\n");
        EXPECT_EQ(testing::Value(text, line), setting["kind"] != "quality") << name;
    }
}

TEST_F(Yard, InspectRanksWhatSplitsBatchesAndCountsCastersAndMemory) {
    write_square("leaf", 3, {{"name", "leaf"}, {"alphaMode", "MASK"}});
    place("leaf", {0, 0, 2}, 1)["static"] = false;
    for (const char* asset : {"tile", "wall", "leaf"}) place(asset, {0, 0, 3}, 1)["scale"] = {-1, 1, 1};
    save_png({.size = {4, 4}, .bytes = std::vector<std::uint8_t>(64, 200)}, path("grey.png"));
    world["terrain"] = {
        {"heightmap", "grey.png"}, {"size", {9, 9}}, {"heights", {0, 1}}, {"layers", {{{"color", "grey.png"}}}}};
    write_square("grass", 4, {{"name", "grass"}});
    world["scatter"] = {{{"asset", "grass"}, {"density", 1}}};
    write_world();
    const json census = json_of("inspect yard.world.json", 0, no_driver);
    EXPECT_EQ(census["batch_splits"][0],
              json({{"cause", "mirrored transform"}, {"placements", 3}, {"draw_states", 2}, {"batches", 3}}));
    EXPECT_EQ(census["batch_splits"][1],
              json({{"cause", "alpha test"}, {"placements", 2}, {"draw_states", 2}, {"batches", 0}}));
    EXPECT_EQ(row(census["casters"], "kind", "fixed, opaque")["placements"], 19);
    EXPECT_EQ(row(census["casters"], "kind", "moving, cut out")["triangles"], 18);
    EXPECT_EQ(row(census["memory"], "kind", "geometry")["bytes"], census["geometry_bytes"]);
    EXPECT_EQ(row(census["memory"], "kind", "terrain textures")["bytes"], (16 + 4 + 1) * 4);
    EXPECT_EQ(census["texture_list"][0]["size"], json({4, 4}));
    EXPECT_EQ(census["mesh_list"][0]["triangles"][0], 8);
    EXPECT_EQ(row(census["mesh_list"], "name", "grass")["triangles"][0], 32);
}

}  // namespace
}  // namespace highvane
