// `highvane view` in a real window, under Vulkan validation. The tests wait for what it prints or shows, never for time
// to pass: it obeys events in their order, so a screenshot holds the effect of all that was sent before it.
#include <highvane/settings.h>

#include "measure/process.h"
#include "tools/program.h"
#include "tools/viewer/desktop.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <thread>

namespace highvane {
namespace {

using testing::HasSubstr;
using testing::Not;

// A triangle whose corners and clips are in flag.bin. In a second, one clip lifts it by 1 m and the other moves it
// right.
constexpr const char* flag_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0, "name": "cloth"}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "materials": [{"name": "100%s silk", "doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}],
  "animations": [
    {"name": "hoist", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]},
    {"name": "march", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 3}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
    {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
    {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
    {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 92}], "buffers": [{"byteLength": 92, "uri": "flag.bin"}]})";

/// The camera sees a green flag in the middle. A red one is just out of sight on the right.
std::string flags_world(std::string_view first = R"("position": [0, 0, 0], "tint": [0, 1, 0])",
                        std::string_view file = "flag.gltf") {
    return fmt::format(R"({{"highvane": 1, "assets": {{"flag": "{}"}}, "ambient": [1, 1, 1], "background": [0, 0, 0.2],
      "instances": [{{"asset": "flag", "name": "left", "tag": 42, {}}},
                    {{"asset": "flag", "position": [9, 0, 0], "tint": [1, 0, 0]}}],
      "cameras": {{"front": {{"position": [0, 0, 5], "target": [0, 0, 0]}},
                   "far": {{"position": [4, 0, 20], "target": [4, 0, 0]}}}}}})",
                       file, first);
}

std::size_t count_pixels(const Image& image, const auto& matches) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < image.bytes.size(); at += 4)
        count += matches(image.bytes[at], image.bytes[at + 1], image.bytes[at + 2]) ? 1 : 0;
    return count;
}

std::size_t red_pixels(const Image& image) {
    return count_pixels(image, [](int red, int green, int blue) { return red > 180 && green < 80 && blue < 80; });
}

std::size_t alarm_pixels(const Image& image) {
    return count_pixels(image, [](int red, int green, int blue) {
        return red > 250 && std::abs(green - 120) + std::abs(blue - 110) < 12;
    });
}

double length_between(const Position& a, const Position& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

class ViewWindow : public Program {
protected:
    struct Shot {
        std::string file;
        Image picture;
        std::string options;  ///< Those that the viewer says give `render` this picture.
        double time = 0;
        Position eye, target;
    };

    void SetUp() override {
        if (!Desktop::available()) GTEST_SKIP() << "Xvfb or xdotool is not installed";
        desktop.emplace();
        std::ofstream(path("flag.gltf")) << flag_gltf;
        write_flag(1);
        std::ofstream(path("flags.world.json")) << flags_world();
    }

    void TearDown() override {
        if (viewer && !HasFailure()) quit();
        viewer.reset();
        Program::TearDown();
    }

    void write_flag(float top) const {
        const std::array<float, 23> numbers{-1, -1, 0, 1, -1, 0, 0, top, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
        std::ofstream(path("flag.bin"), std::ios::binary)
            .write(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    }

    [[nodiscard]] std::string display() const { return fmt::format("DISPLAY={}", desktop->name()); }

    void open(std::string_view arguments, std::string_view until = "loaded") {
        viewer.emplace(fmt::format(
            "cd '{}' && exec env -u WAYLAND_DISPLAY {} '{}' view --cache off --size 320x240 --validate -o out {} 2>&1",
            path("").string(), display(), HIGHVANE_PROGRAM, arguments));
        viewer->wait_for(until);
        desktop->send("mousemove 160 120");
    }

    void quit() {
        desktop->send("key ctrl+q");
        EXPECT_EQ(viewer->finish(), 0) << viewer->output();
        viewer.reset();
    }

    /// @returns the line that the viewer answers with.
    std::string send(const std::string& events, std::string_view answer) {
        desktop->send(events);
        return viewer->wait_for(answer);
    }

    Shot shoot(const std::string& events = "") {
        const std::string line = send(events + " key p", "saved");
        const std::size_t options = line.find(" at --");
        Shot shot{.file = line.substr(6, options - 6), .options = line.substr(options + 4)};
        shot.picture = load_image(path(shot.file));
        EXPECT_EQ(std::sscanf(shot.options.c_str(), "--time %lf --eye %lf,%lf,%lf --target %lf,%lf,%lf", &shot.time,
                              &shot.eye.x, &shot.eye.y, &shot.eye.z, &shot.target.x, &shot.target.y, &shot.target.z),
                  7);
        return shot;
    }

    Image rendered(std::string_view arguments) {
        output_of(fmt::format("render -o rendered.png --size 320x240 {}", arguments));
        return load_image(path("rendered.png"));
    }

    /// Presenting gives no event, so it looks again and again.
    [[nodiscard]] bool comes_to_show(const std::function<bool(const Image&)>& wanted) const {
        for (const tools::Stopwatch waited; waited.milliseconds() < patience_ms;) {
            if (wanted(desktop->look())) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        return false;
    }
    [[nodiscard]] bool comes_to_show(const Image& picture) const {
        return comes_to_show([&](const Image& shown) { return shown == picture; });
    }

    std::optional<Desktop> desktop;
    std::optional<Child> viewer;
};

TEST_F(Program, ViewWithNoDisplayPointsToRender) {
    // Without this variable, newer versions of GLFW would still find a Wayland desktop.
    const Outcome outcome = run("view triangle.gltf", "XDG_RUNTIME_DIR=/nonexistent XDG_SESSION_TYPE=x11");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.error, testing::AllOf(HasSubstr("no display"), HasSubstr("highvane render")));
    expect_failure(2, "view triangle.gltf --set lodd=on", R"(did you mean "lod"?)");
    expect_failure(2, "view triangle.gltf -o absent", "absent: cannot be written");
    expect_failure(2, "view --frames 3", "INPUT");
}

TEST_F(ViewWindow, EndsWithTheUsualStatusForABadInputOrNoDriver) {
    const Outcome absent = run("view absent.glb --size 64x64", display());
    EXPECT_EQ(absent.status, 2);
    EXPECT_THAT(absent.error, HasSubstr("absent.glb"));
    const Outcome driverless = run("view triangle.gltf", fmt::format("{} {}", display(), no_driver));
    EXPECT_EQ(driverless.status, 3);
    EXPECT_THAT(driverless.error, HasSubstr("Vulkan"));
}

TEST_F(ViewWindow, ScreenshotsAreWhatRenderDrawsAndReplaceNoFile) {
    std::ofstream(path("out/flags-001.png")) << "earlier";
    open("flags.world.json --set msaa=4");
    send("click 1", "picked instance");
    const Shot shot = shoot();
    EXPECT_EQ(shot.file, "out/flags-002.png");
    EXPECT_EQ(contents("out/flags-001.png"), "earlier");
    EXPECT_TRUE(shot.picture == rendered("flags.world.json --set msaa=4"));

    const auto has_letters = [](const Image& shown) {
        return count_pixels(shown, [](int red, int green, int blue) { return red + green + blue == 3 * 255; }) > 100;
    };
    EXPECT_FALSE(has_letters(shot.picture));
    EXPECT_TRUE(comes_to_show(has_letters));
    desktop->send("key h");
    EXPECT_TRUE(comes_to_show(shot.picture));

    // A file that cannot be written does not end the viewer.
    fs::remove_all(path("out"));
    EXPECT_THAT(send("key p", "highvane: "), HasSubstr("cannot be written"));
}

TEST_F(ViewWindow, FollowsItsWindowThroughResizingAndMinimising) {
    open("flags.world.json");
    const Image first = shoot().picture;
    for (const Size size : {Size{1, 1}, Size{120, 1}, Size{501, 333}}) {
        desktop->resize(size);
        viewer->wait_for(fmt::format("resized to {}x{}", size.width, size.height));
        EXPECT_EQ(shoot().picture.size, size);
    }
    desktop->send("key h");
    EXPECT_TRUE(comes_to_show(rendered("flags.world.json --size 501x333")));
    desktop->set_minimised(true);
    viewer->wait_for("resized to 0x0");
    desktop->resize(first.size);
    desktop->set_minimised(false);
    EXPECT_TRUE(comes_to_show(first));
}

TEST_F(ViewWindow, OrbitsZoomsPansFliesAndFramesAll) {
    open("flags.world.json");
    const Shot orbited = shoot("key h mousedown 1 mousemove 220 120 mouseup 1");
    EXPECT_NEAR(length_between(orbited.target, {}), 0, 1e-6);
    EXPECT_NEAR(length_between(orbited.eye, {-5 / std::sqrt(2), 0, 5 / std::sqrt(2)}), 0, 1e-4);
    EXPECT_TRUE(orbited.picture == rendered("flags.world.json " + orbited.options));

    const Shot zoomed = shoot("click 4");
    EXPECT_NEAR(length_between(zoomed.eye, zoomed.target), 5 * 0.85, 1e-4);
    const Shot panned = shoot("mousedown 2 mousemove 220 160 mouseup 2");
    EXPECT_GT(panned.target.y, 0.5);
    EXPECT_NEAR(panned.eye.y, panned.target.y, 1e-6);

    send("key Tab", "flying");
    const Shot looked = shoot("mousedown 1 mousemove 220 100 mouseup 1");
    EXPECT_NEAR(length_between(looked.eye, panned.eye), 0, 1e-6);
    EXPECT_GT(looked.target.y, looked.eye.y + 1);
    const Shot flown = shoot("key s");
    EXPECT_LT(flown.eye.y, looked.eye.y);
    EXPECT_NEAR(flown.target.y - flown.eye.y, looked.target.y - looked.eye.y, 1e-6);

    const Shot all = shoot("key f");
    EXPECT_EQ(all.target, (Position{4.5, 0, 0}));
    EXPECT_GT(red_pixels(all.picture), 100U);
    EXPECT_EQ(shoot("key c").eye, (Position{4, 0, 20}));
    EXPECT_THAT(viewer->output(), Not(HasSubstr("picked")));
}

TEST_F(ViewWindow, AClickIdentifiesWhatIsUnderIt) {
    const auto has_outline = [](const Image& shown) {
        const auto orange = [](int red, int green, int blue) {
            return red > 230 && green > 150 && green < 200 && blue < 70;
        };
        return count_pixels(shown, orange) > 400;
    };
    open("flags.world.json --size 320x600");
    EXPECT_EQ(send("mousemove 310 60 click 1", "picked"), "picked nothing");
    EXPECT_FALSE(has_outline(desktop->look()));
    // 50.5 pixels below the middle, at 5 m, is 0.486 m.
    EXPECT_THAT(send("mousemove 160 350 click 1", "picked"),
                testing::MatchesRegex(R"(picked instance 1 "left", tag 42, model "flag", part 0 "cloth", )"
                                      R"(material "100%s silk", position 0.005,-0.486,-?0.000, distance 4.92.)"));
    EXPECT_NEAR(shoot("key z").target.y, -0.486, 1e-3);
    EXPECT_TRUE(comes_to_show(has_outline));
}

TEST_F(ViewWindow, ReloadsWhatChangesAndKeepsTheCameraAndTheLastGoodScene) {
    open("flags.world.json");
    const Shot before = shoot("key h click 5 click 5");
    // It is renamed into place, or else a stall in mid-write could be taken for a broken file.
    const auto replace_world = [&](const std::string& text) {
        std::ofstream(path("new")) << text;
        fs::rename(path("new"), path("flags.world.json"));
    };
    const std::string red = R"("tint": [1, 0, 0])";
    replace_world(flags_world(red));
    viewer->wait_for("reloaded");
    const Shot edited = shoot();
    EXPECT_EQ(edited.eye, before.eye);
    EXPECT_GT(red_pixels(edited.picture), red_pixels(before.picture) + 1000);

    write_flag(0);
    viewer->wait_for("reloaded");
    const Image lower = shoot().picture;
    EXPECT_LT(red_pixels(lower), red_pixels(edited.picture) * 2 / 3);

    replace_world(flags_world(R"("postion": [0, 0, 0])"));
    EXPECT_THAT(viewer->wait_for("highvane: "), HasSubstr(R"(did you mean "position"?)"));
    EXPECT_TRUE(shoot().picture == lower);
    EXPECT_TRUE(comes_to_show([](const Image& shown) { return alarm_pixels(shown) > 100; }));

    replace_world(flags_world(red, "later.gltf"));
    EXPECT_THAT(viewer->wait_for("highvane: "), HasSubstr("later.gltf"));
    fs::rename(path("flag.gltf"), path("later.gltf"));
    viewer->wait_for("reloaded");
    EXPECT_TRUE(comes_to_show(lower));
    send("key l", "reloaded");
}

TEST_F(ViewWindow, OpensWhatIsDroppedOnIt) {
    open("", "opened");
    const std::string name = "two flägs.world.json";
    fs::rename(path("flags.world.json"), path(name));
    desktop->drop(path(name));
    EXPECT_THAT(viewer->wait_for("loaded"), HasSubstr(name));
    const Image flags = shoot().picture;
    EXPECT_TRUE(flags == rendered(fmt::format("'{}'", name)));

    desktop->drop(path("flag.bin"));
    EXPECT_THAT(viewer->wait_for("highvane: "), HasSubstr("flag.bin"));
    EXPECT_TRUE(shoot().picture == flags);

    desktop->drop(path("triangle.gltf"));
    viewer->wait_for("loaded");
    EXPECT_TRUE(shoot().picture == rendered("triangle.gltf"));

    std::ofstream(path("red.hdr"))
        << "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x01\x01\x81\x80\x01\x01\x81";
    desktop->drop(path("red.hdr"));
    viewer->wait_for("reloaded");
    EXPECT_GT(red_pixels(shoot().picture), 320U * 240 / 2);
}

TEST_F(ViewWindow, TheHudChangesSettingsAndKeepsItsClicks) {
    open("flags.world.json --size 960x480");
    // A panel takes two frames to fit what was opened in it, and each key, even an idle one, takes a frame.
    const auto click = [](int x, int y) { return fmt::format("key j key j mousemove {} {} click 1 ", x, y); };
    // The controls start at x = 652. Their rows are 20 pixels apart, from y = 42.
    EXPECT_EQ(send(click(760, 42), "preset"), "preset exact");
    EXPECT_EQ(send(click(700, 82) + click(668, 102), "set"), fmt::format("set {}=off", setting_table().front().name));
    // It folds the switches, opens the quality settings, and takes the second choice of the first.
    EXPECT_EQ(send(click(700, 82) + click(700, 102) + click(700, 122) + click(700, 160), "set"), "set msaa=4");
    send("key j key j mousemove 700 142 mousedown 1 mousemove 900 142 key j mouseup 1", "set anisotropy=16");
    EXPECT_EQ(send("key v", "set debug"), "set debug_view=lights");
    const Shot shot = shoot();
    EXPECT_EQ(shot.eye, (Position{0, 0, 5}));
    EXPECT_THAT(viewer->output(), Not(HasSubstr("picked")));
    EXPECT_TRUE(shot.picture == rendered("flags.world.json --size 960x480 --set msaa=4 --set debug_view=lights"));
}

TEST_F(ViewWindow, FrozenCullingShowsOnlyWhatWasDrawnAndItsFrustum) {
    const auto frustum_pixels = [](const Image& image) {
        return count_pixels(image, [](int red, int green, int blue) { return red < 120 && green > 200 && blue > 200; });
    };
    open("flags.world.json");
    const Image frozen = shoot("key x key c").picture;
    const Image thawed = shoot("key x").picture;
    EXPECT_EQ(red_pixels(frozen), 0U);
    EXPECT_GT(frustum_pixels(frozen), 200U);
    EXPECT_GT(red_pixels(thawed), 100U);
    EXPECT_EQ(frustum_pixels(thawed), 0U);
}

TEST_F(ViewWindow, PlaysPausesStepsAndChangesClips) {
    open("flag.gltf --time 0.5");
    const Shot stepped = shoot("key period key period key comma");
    EXPECT_NEAR(stepped.time, 0.5 + 1.0 / 30, 1e-5);
    EXPECT_TRUE(stepped.picture == rendered(fmt::format("flag.gltf --time {}", 0.5 + 1.0 / 30)));
    EXPECT_EQ(send("key n", "clip"), R"(clip "march")");
    EXPECT_FALSE(shoot().picture == stepped.picture);

    EXPECT_EQ(shoot("key 0").time, 0);
    const Shot paused = shoot("key space key space");
    EXPECT_GT(paused.time, 0);
    EXPECT_EQ(shoot().time, paused.time);
}

TEST_F(ViewWindow, SavesTheFlownPathAsAWorldFilesCamera) {
    open("flags.world.json");
    send("key h key r", "recording");
    const Shot end = shoot("mousedown 1 mousemove 200 100 mouseup 1 click 5");
    EXPECT_THAT(send("key r", "saved"), HasSubstr("out/flags-path-001.world.json"));

    const std::vector<CameraPath> cameras = load_world(path("out/flags-path-001.world.json")).cameras;
    ASSERT_EQ(cameras.size(), 1U);
    EXPECT_EQ(cameras[0].at(0).position, (Position{0, 0, 5}));
    EXPECT_NEAR(length_between(cameras[0].keys.back().position, end.eye), 0, 1e-6);
    EXPECT_TRUE(end.picture == rendered("flags.world.json --cameras out/flags-path-001.world.json --time 1e6"));

    send("key r", "recording");
    quit();
    EXPECT_EQ(load_world(path("out/flags-path-002.world.json")).cameras.size(), 1U);
}

TEST_F(ViewWindow, TimesThePathAsBenchDoes) {
    const std::string arguments = "pair.world.json --size 96x64 --frames 6 --trials 2 --validate --json -";
    const auto viewed = nlohmann::json::parse(output_of("view " + arguments, display()));
    const auto benched = nlohmann::json::parse(output_of("bench " + arguments));
    for (const char* key : {"size", "frames", "trials", "settings", "counters"})
        EXPECT_EQ(viewed.at(key), benched.at(key)) << key;
    EXPECT_TRUE(viewed.at("passes").contains("host_after_tone_mapping"));
    EXPECT_GT(viewed.at("present_ms").at("mean"), 0);
    EXPECT_FALSE(benched.contains("present_ms"));
}

}  // namespace
}  // namespace highvane
