// The program as a script sees it: exit statuses, standard output and error, and the files that it leaves.
#include "tools/program.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>

namespace highvane {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST_F(Program, RefusesBadArgumentsInOneLineWithoutNeedingADriver) {
    expect_failure(2, "", "no command");
    expect_failure(2, "paint", "paint");
    expect_failure(2, "render triangle.gltf", "--output");
    for (const auto& [options, cause] :
         std::vector<std::pair<std::string, std::string>>{{"--size 0x0", "--size: 0x0"},
                                                          {"--size 640", "--size"},
                                                          {"--eye 1,2", "--eye"},
                                                          {"--time nan", "--time"},
                                                          {"--fov 180", "--fov"},
                                                          {"--preset fast", "unknown preset"},
                                                          {"--set lodd=on", R"(did you mean "lod"?)"},
                                                          {"--set lod", "KEY=VALUE"},
                                                          {"--camera walk", R"("walk")"},
                                                          {"--cameras triangle.gltf", "has no camera"},
                                                          {"--scene 2", "triangle.gltf"},
                                                          {"--root out", "triangle.gltf"},
                                                          {"--cache triangle.gltf", "not a folder"},
                                                          {"--cache-mib 0", "--cache-mib"},
                                                          {"--frames 2", "%03d"},
                                                          {"-o out/a.JPG", "only PNG"},
                                                          {"--stats absent/a.json", "absent/a.json: cannot be written"},
                                                          {"--depth out", "out: cannot be written"},
                                                          {"--ids out/a.png", "already"},
                                                          {"--stats triangle.gltf", "already"}}) {
        expect_failure(2, "render triangle.gltf -o out/a.png " + options, cause);
    }
}

TEST_F(Program, NamesABadInputAndKeepsTheEarlierPicture) {
    std::ofstream(path("cut.gltf")) << std::string_view(triangle_gltf).substr(0, 100);
    std::ofstream(path("old.png")) << "earlier";
    expect_failure(2, "render cut.gltf -o old.png --stats out/a.json", "cut.gltf");
    expect_failure(2, "bench absent.glb --image old.png --json -", "absent.glb");
    expect_failure(2, "inspect demo:city", "demo:town");
    EXPECT_EQ(contents("old.png"), "earlier");
}

TEST_F(Program, WithNoDriverSaysSoAndStillInspects) {
    expect_failure(3, "render triangle.gltf -o out/a.png --stats out/a.json", "Vulkan");
    expect_failure(3, "devices", "Vulkan");

    const json inventory = json::parse(output_of("inspect pair.world.json --json -", no_driver));
    EXPECT_EQ(inventory["instances"], 2);
    EXPECT_EQ(inventory["triangles"], 2);
    EXPECT_EQ(inventory["meshes"]["distinct"], 1);
    EXPECT_EQ(json::parse(output_of("inspect triangle.gltf --scene 1 --json -", no_driver))["triangles"], 0);
    EXPECT_EQ(json::parse(output_of("settings --json -", no_driver))["lod"]["kind"], "lossy");
}

TEST_F(Program, StartsWithoutAVulkanLoader) {
    const std::string libraries = output_of("", "LD_TRACE_LOADED_OBJECTS=1");
    if (libraries.find("libc.so") == std::string::npos) GTEST_SKIP() << "the dynamic linker lists no libraries";
    EXPECT_THAT(libraries, testing::Not(HasSubstr("libvulkan")));
}

TEST_F(Program, FramesABareModelAndLightsItByAnEnvironment) {
    EXPECT_THAT(output_of("devices"), HasSubstr(": usable"));
    save_png({.size = {2, 1}, .bytes = {0, 255, 0, 255, 0, 255, 0, 255}}, path("green.png"));
    output_of("render triangle.gltf -o a.png --size 32x32 --environment green.png --transparent --validate");
    EXPECT_THAT(pixel("a.png", 16, 16), testing::ElementsAre(testing::Lt(90), testing::Gt(200), testing::Lt(90), 255));
    EXPECT_EQ(pixel("a.png", 0, 0).back(), 0);
}

TEST_F(Program, WritesDepthAndInstanceNumbers) {
    output_of("render pair.world.json -o a.png --size 4x4 --depth a.pfm --ids ids.png --validate");
    EXPECT_THAT(pixel("ids.png", 0, 1), testing::ElementsAre(0, 0, 1, 255));
    EXPECT_THAT(pixel("ids.png", 3, 3), testing::ElementsAre(0, 0, 2, 255));
    EXPECT_THAT(pixel("ids.png", 3, 0), testing::ElementsAre(0, 0, 0, 255));

    const std::string header = "Pf\n4 4\n-1.0\n";
    const std::string file = contents("a.pfm");
    std::array<std::array<float, 4>, 4> rows_from_bottom{};
    ASSERT_EQ(file.size(), header.size() + sizeof rows_from_bottom);
    EXPECT_THAT(file, testing::StartsWith(header));
    std::memcpy(&rows_from_bottom, &file[header.size()], sizeof rows_from_bottom);
    EXPECT_NEAR(rows_from_bottom[2][0], 5, 0.01);
    EXPECT_NEAR(rows_from_bottom[0][3], 6, 0.01);
    EXPECT_TRUE(std::isinf(rows_from_bottom[3][3]));
}

TEST_F(Program, WaitsForTheStreamedWorldsThatAreNear) {
    const auto outer = [&](const std::string& name, const json& more) {
        json world = json::parse(contents("pair.world.json"));
        world["assets"] = {{"pair", "pair.world.json"}};
        world["instances"] = json::array({{{"asset", "pair"}}});
        world["instances"][0].update(more);
        std::ofstream(path(name + ".world.json")) << world;
        output_of("render " + name + ".world.json --size 16x16 -o " + name + ".png --ids " + name + "_ids.png");
        return contents(name + ".png") + contents(name + "_ids.png");
    };
    const std::string whole = outer("whole", json::object());
    EXPECT_EQ(outer("within", {{"distance", 100}}), whole);
    EXPECT_NE(outer("beyond", {{"distance", 1}}), whole);
}

TEST_F(Program, GivesTheSameBytesForAFrameHoweverItIsReached) {
    output_of("render pair.world.json --size 48x32 --frames 4 -o out/f%02d.png");
    output_of("render pair.world.json --size 48x32 --time 0.1 -o single.png");
    output_of("bench pair.world.json --size 48x32 --trials 1 --image last.png");
    EXPECT_EQ(std::distance(fs::directory_iterator(path("out")), {}), 4);
    EXPECT_NE(contents("out/f02.png"), contents("out/f03.png"));
    EXPECT_EQ(contents("single.png"), contents("out/f03.png"));
    EXPECT_EQ(contents("last.png"), contents("out/f03.png"));
}

TEST_F(Program, KeepsSlowWorkInTheUsersCacheUnlessToldOtherwise) {
    std::minstd_rand random;
    Image noise{.size = {128, 128}, .bytes = std::vector<std::uint8_t>(std::size_t{128} * 128 * 4)};
    for (std::uint8_t& byte : noise.bytes) byte = static_cast<std::uint8_t>(random());
    save_png(noise, path("noise.png"));
    std::ofstream(path("a.world.json")) << R"({"highvane": 1, "sprites": [{"image": "noise.png", "size": [1, 1]}]})";
    const auto cache_after = [&](const std::string& options, const std::string& variable) {
        // Mesa keeps its own cache where it was, or it would compile each shader again.
        const std::string environment = fmt::format(
            R"(MESA_SHADER_CACHE_DIR="${{XDG_CACHE_HOME:-$HOME/.cache}}" XDG_CACHE_HOME='{}' HIGHVANE_CACHE={})",
            path("user").string(), variable);
        const json statistics =
            json::parse(output_of("render a.world.json --size 16x16 -o a.png --stats - " + options, environment));
        return statistics.value("cache", json());
    };
    const json hit{{"hits", 1}, {"misses", 0}};
    const json miss{{"hits", 0}, {"misses", 1}};

    EXPECT_TRUE(cache_after("--cache off", "").is_null());
    const std::string picture = contents("a.png");
    EXPECT_TRUE(cache_after("--root .", "").is_null());
    EXPECT_EQ(cache_after("", "mine")["images"], miss);
    EXPECT_EQ(cache_after("--cache mine", "off")["mips"], hit);
    EXPECT_EQ(cache_after("--cache noise.png/below", "")["unwritten"], 2);
    EXPECT_FALSE(fs::exists(path("user/highvane")));
    EXPECT_EQ(cache_after("", "")["images"], miss);
    EXPECT_EQ(cache_after("--cache user/highvane", "")["images"], hit);
    EXPECT_EQ(contents("a.png"), picture);
}

TEST_F(Program, BenchWritesEveryStatisticAloneToStandardOutput) {
    const json report = json::parse(
        output_of("bench --set lod=on pair.world.json --size 48x32 --preset reference --frames 3 --trials 2 --json -"));
    EXPECT_NE(report.at("device"), "");
    EXPECT_EQ(report.at("size"), json({48, 32}));
    EXPECT_EQ(report.at("frames"), 3);
    EXPECT_EQ(report.at("settings").at("lod"), "on");
    EXPECT_EQ(report.at("settings").at("instancing"), "off");
    for (const char* key : {"load_ms", "first_frame_ms", "peak_rss_mib", "device_memory_mib"}) {
        EXPECT_GT(report.at(key), 0) << key;
    }
    for (const char* key : {"mean", "sd", "p50", "p99", "max"}) {
        EXPECT_TRUE(report.at("frame_ms").at(key).is_number() && report.at("cpu_ms").at(key).is_number()) << key;
    }
    for (const char* key : {"draw_calls", "indirect_commands", "dispatches", "pipeline_binds", "triangles",
                            "instances_drawn", "lights_visible", "cluster_light_indices", "shadow_lights",
                            "cells_visible", "sprite_draws", "upload_bytes", "pipelines_built"}) {
        EXPECT_TRUE(report.at("counters").at(key).is_number()) << key;
    }
    EXPECT_EQ(report.at("counters").at("instances_drawn"), 2);
    double draw_calls = 0;
    for (const json& pass : report.at("passes")) {
        EXPECT_TRUE(pass.at("gpu_ms").is_number() && pass.at("triangles").is_number());
        draw_calls += pass.at("draw_calls").get<double>();
    }
    EXPECT_EQ(report.at("counters").at("draw_calls"), draw_calls);
}

}  // namespace
}  // namespace highvane
