// The arithmetic behind the verdicts.
#include "measure/difference.h"
#include "measure/experiment.h"
#include "measure/shard.h"
#include "reports/page.h"

#include <gmock/gmock.h>

#include <random>

namespace highvane::tools {
namespace {

Image grey(Size size, std::uint8_t level = 100) {
    return {.size = size, .bytes = std::vector<std::uint8_t>(std::size_t{size.width} * size.height * 4, level)};
}

TEST(Difference, IsSameUpToOnePixelInTwoThousandThatIsOffByOverTwo) {
    const Image before = grey({80, 50});
    EXPECT_EQ(compare(before, grey({80, 50}, 102)).likeness(), Likeness::same);
    Image after = before;
    after.bytes[0] = after.bytes[5] = 103;
    EXPECT_EQ(compare(before, after).likeness(), Likeness::same);
    after.bytes[11] = 97;
    EXPECT_EQ(compare(before, after).likeness(), Likeness::alike);
}

TEST(Difference, IsAlikeUpToItsMeanAndOneBlockInAHundred) {
    const Image before = grey({80, 80});
    EXPECT_EQ(compare(before, grey({80, 80}, 103)).likeness(), Likeness::different);
    Image after = before;
    const auto redden_block = [&](std::size_t block) {
        for (std::size_t i = 0; i < 64; ++i) after.bytes[(i / 8 * 80 + i % 8 + block * 8) * 4] = 130;
    };
    redden_block(0);
    EXPECT_THAT(compare(before, after), testing::FieldsAre(0.01, testing::DoubleEq(0.1), 0.01));
    EXPECT_DOUBLE_EQ(compare(before, after, BlockError::worst_channel).block_mean, 0.3);
    EXPECT_TRUE(compare(before, after).alike());
    redden_block(1);
    EXPECT_FALSE(compare(before, after).alike());
}

TEST(Difference, JudgesPicturesUnderABlockAndOfOtherSizes) {
    EXPECT_EQ(compare(grey({3, 1}), grey({3, 1})).likeness(), Likeness::same);
    EXPECT_EQ(compare(grey({3, 1}), grey({3, 1}, 200)).likeness(), Likeness::different);
    EXPECT_EQ(compare(grey({8, 16}), grey({16, 8})).likeness(), Likeness::different);
}

TEST(Inference, HasTheBoundsOfStudentsTable) {
    EXPECT_NEAR(student_bound(1), 63.657, 0.4);
    EXPECT_NEAR(student_bound(7), 3.499, 0.005);
    EXPECT_NEAR(student_bound(120), 2.617, 0.005);
}

TEST(Inference, PairsSeeThroughDriftThatHidesAChangeFromSeparateRuns) {
    const std::vector<double> before{100, 120, 140, 160};
    const std::vector<double> after{90, 111, 129, 150};
    EXPECT_EQ(paired_change(before, after).trend(130), Trend::faster);
    EXPECT_EQ(paired_change(after, before).trend(130), Trend::slower);
    EXPECT_EQ(unpaired_change(sample_of(before), sample_of(after)).trend(130), Trend::noise);
    EXPECT_EQ(unpaired_change({100, 1, 3}, {120, 1, 3}).trend(100), Trend::slower);
    EXPECT_NEAR(unpaired_change({100, 1, 3}, {120, 1, 3}).margin, 4.604 * std::sqrt(2.0 / 3), 0.01);
}

TEST(Inference, CallsChanceOneTrialAndATrifleNoise) {
    std::mt19937 random(1);
    std::normal_distribution<double> time(100, 10);
    int verdicts = 0;
    for (int run = 0; run < 300; ++run) {
        std::array<double, 8> before{};
        std::array<double, 8> after{};
        for (auto* times : {&before, &after}) std::ranges::generate(*times, [&] { return time(random); });
        verdicts += paired_change(before, after).trend(100) != Trend::noise ? 1 : 0;
    }
    EXPECT_LE(verdicts, 6);
    EXPECT_EQ(unpaired_change({100, 0, 1}, {10, 0, 1}).trend(100), Trend::noise);
    EXPECT_EQ(unpaired_change({100, 0, 9}, {99.5, 0, 9}).trend(100), Trend::noise);
}

TEST(Bound, IsNotFooledByTheSimplerMeshesOfASmallerPicture) {
    const auto split = [](double cpu, double a_pixel, double a_triangle) {
        const auto point = [&](double pixels, double triangles) {
            return BoundPoint{cpu + pixels * a_pixel + triangles * a_triangle, cpu, pixels, triangles};
        };
        return split_frame(point(400, 1000), point(100, 300), point(100, 5000));
    };
    using testing::DoubleNear;
    EXPECT_THAT(split(2, 0.025, 0.03), testing::FieldsAre(2, DoubleNear(30, 1e-9), DoubleNear(10, 1e-9)));
    EXPECT_EQ(split(2, 0.025, 0.03).name(), "geometry");
    EXPECT_EQ(split(2, 0.1, 0.03).name(), "pixels");
    EXPECT_EQ(split(50, 0.1, 0.03).name(), "cpu");
}

TEST(Shard, GivesEachPieceOfWorkToExactlyOne) {
    for (const std::uint32_t count : {1U, 3U, 9U}) {
        std::vector<int> takers(7);
        for (Shard shard{1, count}; shard.number <= count; ++shard.number) {
            std::size_t taken = 0;
            for (std::size_t index = 0; index < takers.size(); ++index) {
                if (!shard.takes(index)) continue;
                ++takers[index];
                ++taken;
            }
            EXPECT_EQ(shard.share_of(takers.size()), taken);
        }
        EXPECT_THAT(takers, testing::Each(1));
    }
}

TEST(Page, ShowsAnyNameAsText) {
    const std::string name = "<img src=x>\"&\x1b[2J\xff\xc2\x9b\xc3\xa9";
    Page page(name);
    page.heading(name);
    page.paragraph(name);
    page.lines(printable(name) + '\n');
    page.table({{{"name", "name"}}, {{words(name)}}}, name);
    page.figures(std::array{Figure{nullptr, name}}, 1, name);
    EXPECT_THAT(page.html(), testing::Not(testing::HasSubstr("<img")));
    EXPECT_THAT(page.html(), testing::HasSubstr("&#60;img src=x&#62;&#34;&#38; [2J\xef\xbf\xbd \xc3\xa9"));
    EXPECT_EQ((page.text() + page.html()).find_first_of("\x1b\xff\x9b"), std::string::npos);
}

}  // namespace
}  // namespace highvane::tools
