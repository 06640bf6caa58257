// Runs the program in a folder of the test's own, which holds a small model and a world.
#pragma once

#include <highvane/files.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <span>
#include <sstream>

namespace highvane {

namespace fs = std::filesystem;

inline constexpr const char* no_driver = "VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json";

// One white triangle with corners at (-1, -1), (1, -1) and (0, 1), facing +Z.
inline constexpr const char* triangle_gltf = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}, {}], "scene": 0, "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAA"}]})";

// At time 0 the first triangle is in the upper left of the view, 5 m away, and the second in the lower right at 6 m.
inline constexpr const char* pair_world =
    R"({"highvane": 1, "assets": {"triangle": "triangle.gltf"}, "ambient": [1, 1, 1],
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

    /// Runs it with no display and no cache, from the test's own folder.
    Outcome run(std::string_view arguments, std::string_view environment = "") {
        const std::string line = fmt::format(
            "cd '{}' && env -u DISPLAY -u WAYLAND_DISPLAY HIGHVANE_CACHE=off {} '{}' {} >stdout 2>stderr; echo $? "
            ">status",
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
        EXPECT_THAT(outcome.error, testing::HasSubstr(cause));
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

}  // namespace highvane
