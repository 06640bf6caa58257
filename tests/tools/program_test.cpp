// The program as a script sees it: exit statuses, standard output and error, and the files that it leaves.
#include <highvane/files.h>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

namespace highvane {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

constexpr const char* no_driver = "VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json";

// One white triangle with corners at (-1, -1), (1, -1) and (0, 1), facing +Z.
constexpr const char* triangle_gltf = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}, {}], "scene": 0, "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAA"}]})";

// At time 0 the first triangle is in the upper left of the view, 5 m away, and the second in the lower right at 6 m.
constexpr const char* pair_world = R"({"highvane": 1, "assets": {"triangle": "triangle.gltf"}, "ambient": [1, 1, 1],
  "instances": [{"asset": "triangle", "position": [-1, 1, 0]}, {"asset": "triangle", "position": [1, -1, -1]}],
  "cameras": {"slide": {"height": 4, "keys": [{"time": 0, "position": [0, 0, 5], "target": [0, 0, 0]},
                                              {"time": 0.1, "position": [1, 0, 5], "target": [1, 0, 0]}]}}})";

class Program : public testing::Test {
protected:
    struct Outcome {
        int status = -1;
        std::string out;
        std::string error;
    };

    Program() {
        fs::create_directories(path("out"));
        std::ofstream(path("triangle.gltf")) << triangle_gltf;
        std::ofstream(path("pair.world.json")) << pair_world;
    }
    void TearDown() override { fs::remove_all(folder_); }

    [[nodiscard]] fs::path path(const std::string& name) const { return folder_ / name; }

    [[nodiscard]] std::string contents(const std::string& name) const {
        std::ostringstream bytes;
        bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
        return bytes.str();
    }

    /// Runs it with no display, from the test's own folder.
    Outcome run(std::string_view arguments, std::string_view environment = "") {
        const std::string line =
            fmt::format("cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY {} '{}' {} >stdout 2>stderr; echo $? >status",
                        folder_.string(), environment, HIGHVANE_PROGRAM, arguments);
        EXPECT_EQ(std::system(line.c_str()), 0);
        return {std::stoi(contents("status")), contents("stdout"), contents("stderr")};
    }

    std::string output_of(std::string_view arguments, std::string_view environment = "") {
        const Outcome outcome = run(arguments, environment);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.error;
        return outcome.out;
    }

    void expect_failure(int status, std::string_view arguments, const std::string& cause) {
        SCOPED_TRACE(arguments);
        const Outcome outcome = run(arguments, no_driver);
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(outcome.error, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1) << outcome.error;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(fs::is_empty(path("out")));
    }

    [[nodiscard]] std::vector<int> pixel(const std::string& name, std::size_t x, std::size_t y) const {
        const Image image = load_image(path(name));
        const auto texel = std::span(image.bytes).subspan((y * image.size.width + x) * 4, 4);
        return {texel.begin(), texel.end()};
    }

private:
    fs::path folder_ = fs::temp_directory_path() / fmt::format("highvane-test-{:x}", std::random_device{}());
};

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
                                                          {"--scene 2", "triangle.gltf"},
                                                          {"--root out", "triangle.gltf"},
                                                          {"--frames 2", "%03d"},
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

TEST_F(Program, GivesTheSameBytesForAFrameHoweverItIsReached) {
    output_of("render pair.world.json --size 48x32 --frames 4 -o out/f%02d.png");
    output_of("render pair.world.json --size 48x32 --time 0.1 -o single.png");
    output_of("bench pair.world.json --size 48x32 --trials 1 --image last.png");
    EXPECT_EQ(std::distance(fs::directory_iterator(path("out")), {}), 4);
    EXPECT_NE(contents("out/f02.png"), contents("out/f03.png"));
    EXPECT_EQ(contents("single.png"), contents("out/f03.png"));
    EXPECT_EQ(contents("last.png"), contents("out/f03.png"));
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
