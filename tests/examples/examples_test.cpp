// Runs each example as its reader would, but under Vulkan validation, and looks at its picture.
#include <highvane/files.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace highvane {
namespace {

namespace fs = std::filesystem;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

enum Primary { red, green, blue };

/// Whether a pixel has clearly more of one primary than of the others.
bool shows(const Image& picture, Pixel pixel, Primary primary) {
    const std::size_t first = (pixel.y * picture.size.width + pixel.x) * 4;
    const auto channel = [&](int offset) { return picture.bytes.at(first + (primary + offset) % 3); };
    return channel(0) > std::max(channel(1), channel(2)) + 30;
}

bool installed(const std::string& program) {
    return std::system(fmt::format("command -v {} >/dev/null", program).c_str()) == 0;
}

class Example : public testing::Test {
protected:
    Example() { fs::create_directories(folder_); }
    void TearDown() override { fs::remove_all(folder_); }

    static std::string built(const char* name) { return fmt::format("'{}/{}'", HIGHVANE_EXAMPLES_BUILD, name); }
    static std::string with_model(const char* name) { return built(name) + " '" HIGHVANE_EXAMPLES "/pyramid.gltf'"; }

    /// The command's last argument is added: where to write the picture.
    Image draw(const std::string& command) {
        EXPECT_EQ(run(command + " picture.png"), 0) << said_;
        EXPECT_THAT(said_, ContainsRegex("SYNCHRONIZATION|Synchronization"));
        EXPECT_THAT(said_, Not(ContainsRegex("Validation (Error|Warning)")));
        Image picture = load_image(folder_ / "picture.png");
        fs::remove(folder_ / "picture.png");
        return picture;
    }

    Image first_picture() { return draw(with_model("first_picture")); }

    void expect_first_picture_and_error(const std::string& command) {
        EXPECT_TRUE(draw(command) == first_picture());
        EXPECT_EQ(run(command + " /dev/null/picture.png"), 1);
        EXPECT_THAT(said_, HasSubstr("/dev/null"));
    }

private:
    int run(const std::string& command) {
        const int status = std::system(
            fmt::format("cd '{}' && VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_SETTINGS_PATH='{}' "
                        "LD_LIBRARY_PATH='{}':$LD_LIBRARY_PATH {} >said 2>&1",
                        folder_.string(), HIGHVANE_LAYER_SETTINGS, HIGHVANE_LIBRARY_FOLDER, command)
                .c_str());
        said_ = (std::ostringstream() << std::ifstream(folder_ / "said").rdbuf()).str();
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    fs::path folder_ = fs::temp_directory_path() / fmt::format("highvane-example-{}", std::random_device()());
    std::string said_;
};

TEST_F(Example, FirstPictureShowsASunlitPyramidAgainstTheSky) {
    const Image picture = first_picture();
    ASSERT_EQ(picture.size, (Size{640, 360}));
    EXPECT_TRUE(shows(picture, {20, 20}, blue));
    EXPECT_TRUE(shows(picture, {290, 200}, red));
    EXPECT_TRUE(shows(picture, {390, 200}, red));
    EXPECT_GT(picture.bytes[(200 * 640 + 290) * 4], picture.bytes[(200 * 640 + 390) * 4] + 20);  // It faces the sun.
}

TEST_F(Example, HostDeviceGivesTheHeadlessPictureUnderItsOwnPass) {
    Image expected = first_picture();
    for (std::size_t y = 20; y < 32; ++y)
        for (std::size_t x = 20; x < 220; ++x)
            std::ranges::copy(std::array<std::uint8_t, 4>{0, 255, 0, 255}, &expected.bytes.at((y * 640 + x) * 4));
    EXPECT_TRUE(draw(with_model("host_device")) == expected);
}

TEST_F(Example, GameLoopShowsItsFramesInAWindow) {
    if (!installed("xvfb-run")) GTEST_SKIP() << "Xvfb is not installed";
    // It counts only the frames that were presented, so it would not end if none were.
    const Image picture = draw("env -u WAYLAND_DISPLAY xvfb-run -a timeout 120 " + built("game_loop") + " 5");
    ASSERT_EQ(picture.size, (Size{640, 360}));
    EXPECT_TRUE(shows(picture, {320, 10}, blue));
    EXPECT_TRUE(shows(picture, {320, 180}, red));
    EXPECT_TRUE(shows(picture, {320, 340}, green));
}

TEST_F(Example, CGivesTheFirstPictureOrTheLibrarysError) {
    expect_first_picture_and_error(built("pyramid_c"));
}

TEST_F(Example, CSharpGivesTheFirstPictureOrTheLibrarysError) {
    if (!HIGHVANE_HAS_CSHARP || !installed("mono")) GTEST_SKIP() << "it needs Mono, and a build without sanitisers";
    expect_first_picture_and_error("mono " + built("Pyramid.exe"));
}

TEST_F(Example, RustGivesTheFirstPictureOrTheLibrarysError) {
    if (!HIGHVANE_HAS_RUST) GTEST_SKIP() << "it needs rustc, and a build without sanitisers";
    expect_first_picture_and_error(built("pyramid_rust"));
}

}  // namespace
}  // namespace highvane
