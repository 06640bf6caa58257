// The parts of the program that need no device: file patterns, summaries of frames, and the choice of camera.
#include <highvane/error.h>

#include "cli/frame_pattern.h"
#include "cli/summary.h"
#include "measure/bench.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>

namespace highvane::tools {
namespace {

TEST(FramePattern, NumbersAsPrintfDoes) {
    EXPECT_EQ(FramePattern("f%03d.png").name(7), "f007.png");
    EXPECT_EQ(FramePattern("f%03d.png").name(1234), "f1234.png");
    EXPECT_EQ(FramePattern("%d").name(12), "12");
    EXPECT_EQ(FramePattern("100%%/{}%2d%%").name(5), "100%/{} 5%");
}

TEST(FramePattern, RefusesAnythingButOneNumber) {
    for (const char* pattern : {"f.png", "%s.png", "%n%d", "%d%d", "f%", "f%03", "%%d", "%999999999d", "%-3d"}) {
        EXPECT_THROW(FramePattern{pattern}, Error) << pattern;
    }
}

TEST(Summary, TakesPercentilesOverFramesAndDeviationOverTrials) {
    std::vector<Trial> trials(2);
    for (int frame = 200; frame > 0; --frame)
        trials[frame > 100 ? 0 : 1].push_back({.frame_ms = 1.0 * frame, .cpu_ms = 2});
    const FrameSummary summary = summarize(trials);
    EXPECT_EQ(summary.frames, 100U);
    EXPECT_THAT(summary.frame_ms, testing::FieldsAre(100.5, testing::DoubleEq(std::sqrt(5000.0)), 100, 198, 200));
    EXPECT_THAT(summary.cpu_ms, testing::FieldsAre(2, 0, 2, 2, 2));
}

TEST(Summary, AveragesAPassOverAllFramesThoughSomeLackIt) {
    const PassStatistics opaque{"opaque", 1, {.triangles = 10}};
    const PassStatistics shadow{"shadow", 4, {.triangles = 7}};
    const Trial trial{{.statistics = {.counters = {.triangles = 10}, .passes = {opaque}}},
                      {.statistics = {.counters = {.triangles = 17}, .passes = {shadow, opaque}}}};
    const FrameSummary summary = summarize({&trial, 1});
    EXPECT_EQ(summary.per_frame(summary.counters.triangles), 13.5);
    ASSERT_EQ(summary.passes.size(), 2U);
    EXPECT_EQ(summary.per_frame(summary.passes[0].counters.triangles), 10);
    EXPECT_EQ(summary.per_frame(summary.passes[1].gpu_ms), 2);
}

TEST(Bench, CoversThePathToItsLastKey) {
    EXPECT_EQ(frames_along({.keys = {{0}, {4}}}), 121U);
    EXPECT_EQ(frames_along({}), 60U);
    EXPECT_THROW(frames_along({.keys = {{0}, {1e30}}}), Error);
}

TEST(CameraOptions, ReplaceOnlyWhatTheyName) {
    const CameraPath walk{.camera = {.height = 20, .far_plane = 50},
                          .keys = {{0, {0, 2, 0}, {1, 0, 0}}, {2, {4, 2, 0}, {3, 0, 0}}}};
    const Camera from_tower = adjusted(walk, {.eye = Position{9, 9, 9}}).at(1);
    EXPECT_EQ(from_tower.position, (Position{9, 9, 9}));
    EXPECT_EQ(from_tower.target, (Position{2, 0, 0}));
    EXPECT_EQ(from_tower.height, 20);

    const Camera zoomed = adjusted(walk, {.fov = 10}).at(1);
    EXPECT_EQ(zoomed.position, (Position{2, 2, 0}));
    EXPECT_EQ(zoomed.height, std::nullopt);
    EXPECT_EQ(zoomed.far_plane, 50);
}

TEST(Docs, SettingsPageHasExactlyTheRowsOfTheTable) {
    std::vector<std::string> expected;
    for (const SettingInfo& info : setting_table()) {
        expected.push_back(fmt::format("| `{}` | {} | {} | {} | {} |", info.name, kind_name(info.kind), info.values,
                                       default_text(info), info.meaning));
    }
    std::vector<std::string> rows;
    std::ifstream page(HIGHVANE_DOCS_DIR "/settings.md");
    std::string heading;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with('#')) heading = line;
        if (heading == "## All settings" && line.starts_with("| `")) rows.push_back(line);
    }
    EXPECT_EQ(rows, expected) << "The page should have these rows:\n" << fmt::format("{}", fmt::join(expected, "\n"));
}

}  // namespace
}  // namespace highvane::tools
