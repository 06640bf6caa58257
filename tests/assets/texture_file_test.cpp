// DDS, KTX 1 and KTX 2.
#include "support.h"

namespace highvane::test {
namespace {

using Dds = Files;
using Ktx = Files;

std::string dx10(std::uint32_t format, Size size, std::string_view content, std::uint32_t layers = 1) {
    return DdsFile{.size = size, .code = "DX10"}.with(words({format, 3, 0, layers, 0}) + std::string(content));
}

/// `length` copies of each letter in turn.
std::string runs_of(std::string_view letters, std::size_t length) {
    std::string text;
    for (const char letter : letters) text.append(length, letter);
    return text;
}

TEST_F(Dds, BlocksAreKeptAsTheyAre) {
    const std::string mips = runs_of("abcdefg", 8);  // 6x5 takes four blocks, then 3x2 and 1x1 one each.
    const Image bc1 = image(DdsFile{.size = {6, 5}, .levels = 3, .code = "DXT1"}.with(mips));
    EXPECT_EQ(bc1.format, PixelFormat::bc1);
    EXPECT_EQ(bc1.levels, 3);
    EXPECT_EQ(bytes_of(bc1), mips.substr(0, 48));

    const std::string block(16, 'x');
    EXPECT_EQ(image(DdsFile{.code = "DXT3"}.with(block)).format, PixelFormat::bc2);
    EXPECT_EQ(image(DdsFile{.code = "DXT5"}.with(block)).format, PixelFormat::bc3);
    EXPECT_EQ(image(DdsFile{.code = "ATI1"}.with(block)).format, PixelFormat::bc4);
    EXPECT_EQ(image(DdsFile{.code = "ATI2"}.with(block)).format, PixelFormat::bc5);
    EXPECT_EQ(image(dx10(95, {4, 4}, block)).format, PixelFormat::bc6h);
    EXPECT_EQ(image(dx10(99, {4, 4}, block)).format, PixelFormat::bc7);
}

TEST_F(Dds, SignedBlocksBecomeUnsignedOnes) {
    EXPECT_THAT(image(DdsFile{.code = "BC4S"}.with(bytes({0x7F, 0x81, 1, 2, 3, 4, 5, 6}))).bytes,
                ElementsAre(255, 1, 1, 2, 3, 4, 5, 6));
}

TEST_F(Dds, TexelsAreReadThroughTheirMasks) {
    const auto texel = [&](std::uint32_t flags, std::uint32_t bits, std::array<std::uint32_t, 4> masks,
                           const std::string& content) {
        return image(DdsFile{.flags = flags, .bits = bits, .masks = masks}.with(content)).bytes;
    };
    EXPECT_THAT(texel(0x41, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}, bytes({1, 2, 3, 4})), ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(texel(0x40, 24, {0xFF0000, 0xFF00, 0xFF, 0}, bytes({1, 2, 3})), ElementsAre(3, 2, 1, 255));
    EXPECT_THAT(texel(0x40, 16, {0xF800, 0x7E0, 0x1F, 0}, bytes({0x00, 0xFC})), ElementsAre(255, 130, 0, 255));
    EXPECT_THAT(texel(0x20001, 16, {0xFF, 0, 0, 0xFF00}, bytes({7, 9})), ElementsAre(7, 7, 7, 9));
}

TEST_F(Dds, FloatsThatAreNotLightAreMadeSafe) {
    EXPECT_EQ(bytes_of(image(dx10(10, {1, 1}, raw<std::uint16_t>({0x4400, 0x3800, 0x0001, 0x3C00})))),
              floats({4, 0.5F, 0x1p-24F, 1}));
    // Infinity, NaN and -1.
    EXPECT_EQ(bytes_of(image(dx10(10, {1, 1}, raw<std::uint16_t>({0x7C00, 0x7E00, 0xBC00, 0x3C00})))),
              floats({65504, 0, 0, 1}));
    EXPECT_EQ(bytes_of(image(dx10(67, {1, 1}, words({24U << 27U | 3U << 18U | 2U << 9U | 1U})))), floats({1, 2, 3, 1}));
}

TEST_F(Dds, CubeFacesAreSortedByLevel) {
    const Image cube =
        image(DdsFile{.size = {4, 4}, .levels = 2, .code = "DXT1", .shape = 0xFE00}.with(runs_of("AaBbCcDdEeFf", 8)));
    EXPECT_EQ(cube.faces, 6);
    EXPECT_EQ(bytes_of(cube), runs_of("ABCDEFabcdef", 8));
}

TEST_F(Dds, MipCountsOfOldToolsAreForgiven) {
    const std::string blocks(64, 'x');
    EXPECT_EQ(image(DdsFile{.size = {4, 4}, .levels = 0, .code = "DXT1"}.with(blocks)).levels, 1);
    EXPECT_EQ(image(DdsFile{.size = {4, 4}, .levels = 8, .code = "DXT1"}.with(blocks)).levels, 3);
}

TEST_F(Dds, WhatCannotBeReadIsNamed) {
    EXPECT_THAT(image_error(DdsFile{.size = {8, 8}, .code = "DXT1"}.with("short")), HasSubstr("cut short"));
    EXPECT_THAT(image_error(DdsFile{.code = "UYVY"}.with("")), HasSubstr(R"("UYVY" is not supported)"));
    EXPECT_THAT(image_error(DdsFile{.code = "DXT1", .shape = 0x0E00}.with("")), HasSubstr("2 faces"));
    EXPECT_THAT(image_error(dx10(28, {1, 1}, "", 4)), HasSubstr("texture arrays"));
}

TEST_F(Ktx, Version1RowsLoadWithOrWithoutTheirPadding) {
    const auto rows = [&](const std::string& level) {
        return image(ktx1(0x1401, 0x1907, 0x8051, {1, 2}, 1, 1, level));
    };
    EXPECT_THAT(rows(words({8}) + bytes({1, 2, 3, 0, 4, 5, 6, 0})).bytes, ElementsAre(1, 2, 3, 255, 4, 5, 6, 255));
    EXPECT_THAT(rows(words({6}) + bytes({1, 2, 3, 4, 5, 6})).bytes, ElementsAre(1, 2, 3, 255, 4, 5, 6, 255));
}

TEST_F(Ktx, Version1HoldsBlocksAndPackedFloats) {
    const std::string mips = words({8}) + runs_of("ABCDEF", 8) + words({8}) + runs_of("abcdef", 8);
    const Image cube = image(ktx1(0, 0, 0x83F0, {4, 4}, 6, 2, mips));
    EXPECT_EQ(cube.format, PixelFormat::bc1);
    EXPECT_EQ(bytes_of(cube), runs_of("ABCDEFabcdef", 8));

    const std::uint32_t one_two_half = 15U << 6U | 16U << 17U | 14U << 27U;
    EXPECT_EQ(bytes_of(image(ktx1(0x8C3B, 0x1907, 0x8C3A, {1, 1}, 1, 1, words({4, one_two_half})))),
              floats({1, 2, 0.5F, 1}));
}

TEST_F(Ktx, Version2LoadsAlikeUnderEachSupercompression) {
    const std::vector<std::string> levels{runs_of("ABCDEF", 16), runs_of("abcdef", 4)};
    for (const std::uint32_t scheme : {0, 2, 3}) {
        const Image cube = image(Ktx2File{.size = {2, 2}, .faces = 6, .supercompression = scheme}.with(levels));
        EXPECT_EQ(cube.levels, 2);
        EXPECT_EQ(bytes_of(cube), levels[0] + levels[1]);
    }
}

TEST_F(Ktx, Version2FormatsAreConverted) {
    EXPECT_THAT(image(Ktx2File{.format = 44}.with({bytes({1, 2, 3, 4})})).bytes, ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(image(Ktx2File{.format = 9}.with({bytes({7})})).bytes, ElementsAre(7, 7, 7, 255));
    EXPECT_EQ(bytes_of(image(Ktx2File{.format = 106}.with({floats({1, 2, 3})}))), floats({1, 2, 3, 1}));
    EXPECT_EQ(bytes_of(image(Ktx2File{.format = 76}.with({raw<std::uint16_t>({0x4000})}))), floats({2, 2, 2, 1}));
    EXPECT_EQ(image(Ktx2File{.format = 146}.with({std::string(16, 'x')})).format, PixelFormat::bc7);
}

TEST_F(Ktx, WhatCannotBeReadIsNamed) {
    EXPECT_THAT(image_error(Ktx2File{.format = 0, .supercompression = 1}.with({""})), HasSubstr("Basis Universal"));
    EXPECT_THAT(image_error(Ktx2File{.format = 147}.with({""})), HasSubstr("ETC2"));
    EXPECT_THAT(image_error(ktx1(0, 0, 0x93B0, {4, 4}, 1, 1, "")), HasSubstr("ASTC"));
    EXPECT_THAT(image_error(Ktx2File{.layers = 2}.with({""})), HasSubstr("texture arrays"));
    EXPECT_THAT(image_error(Ktx2File{}.with({"abc"})), HasSubstr("level 0 has 3 bytes, and its size needs 4"));
    EXPECT_THAT(image_error(Ktx2File{}.with({"abcd", "abcd"})), HasSubstr("cannot have 2 mip levels"));
}

}  // namespace
}  // namespace highvane::test
